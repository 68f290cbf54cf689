import { atan2, Label, Rectangle, type Scene, screen, Sprite, Z } from 'picogame-ts';
import type { Battle } from '../core/battle.ts';
import type { Enemy } from '../core/enemy.ts';
import { Arena, COMPASS_X, COMPASS_Y, ELEMENTS, HeroRule } from '../core/rules.ts';
import type { Stage } from '../core/stage.ts';
import type { Controls } from './controls.ts';
import { art, Colors, HeroFrame, SPARK_COLORS } from './art.ts';
import { Effects } from './effects.ts';
import { Feedback } from './feedback.ts';
import { Hud, Strip } from './hud.ts';
import { paintScenery } from './scenery.ts';

/** The frames of `marks.png`. Eight arrows follow, clockwise from the right. */
const enum Mark {
  Aim,
  Pointer,
  Arrow,
}

const enum Guide {
  /** From the hero, in pixels. */
  AimDistance = 22,
  ArrowDistance = 36,
  /** The arrow shows the way to the nearest of so few enemies, if that is farther off than `Far`. */
  FewEnemies = 5,
  Far = 150,
  EveryTicks = 8,
}

const enum Banner {
  Height = 58,
  MenuHeight = 80,
  /** A hero who is higher on the screen than this has the banner below him. */
  ClearAbove = 96,
}

/** How far the picture jumps on each tick after the hero is hurt. He flashes for the first two. */
const SHAKE = [3, -2, 2, -1];

/** Shows a battle: the scenery, the camera, the hero's pose and the marks around him. */
export class BattleView {
  readonly stage: Stage;
  readonly effects: Effects;
  private readonly hud: Hud;
  private readonly feedback: Feedback;
  private readonly aim: Sprite;
  private readonly arrow: Sprite;
  private battle!: Battle;
  /** The arrow's direction, or -1 for none. It is worked out only now and then, so a save holds it. */
  heading = -1;
  /** `undefined` while both marks are hidden. */
  private shownHeading: number | undefined;
  private facingLeft: boolean | undefined;
  private endTicks = 0;
  private heroFrame = -1;
  /** The aim that the mark was last worked out for, and the mark's place from the hero. (0, 0) is no aim. */
  private markedX = 0;
  private markedY = 0;
  private markX = 0;
  private markY = 0;
  /** Where on the screen the hero is kept, and how far the view may go. */
  private readonly middleX = screen.width / 2;
  private readonly middleY = (screen.height + Strip.Height) / 2;
  private readonly leastX = screen.width - Arena.Width;
  private readonly leastY = screen.height - Arena.Height;

  constructor(scene: Scene) {
    const mark = { anchor: [0.5, 0.5], z: Z.Foreground, visible: false };
    this.effects = new Effects(scene);
    this.hud = new Hud(scene);
    this.feedback = new Feedback(this.effects, this.hud);
    this.aim = new Sprite(scene, art.marks, mark);
    this.arrow = new Sprite(scene, art.marks, mark);
    this.stage = { scene, skins: art, listener: this.feedback };
  }

  /** Draws a battle that was made on `stage`, new or loaded. */
  show(battle: Battle): void {
    const { hud } = this;
    const { hero } = battle;
    this.battle = this.feedback.battle = battle;
    paintScenery(this.stage.scene, battle.map.rows);
    hud.showHealth(hero);
    hud.showElement(hero);
    hud.showEnemies(battle.enemiesLeft);
    ELEMENTS.forEach((_, element) => hud.showShots(hero, element));
    this.follow(SHAKE[battle.ticks - hero.hurtAt] || 0);
  }

  /** Takes the aim and the arrow away until the next tick. */
  hideMarks(): void {
    this.aim.visible = this.arrow.visible = false;
    this.shownHeading = undefined;
  }

  /** Stops the fight with the hero cheering, or fallen. */
  showEnd(won: boolean): void {
    const { hero, enemies, stars } = this.battle;
    this.hideMarks();
    this.follow(0);
    stars.releaseAll();
    hero.shots.releaseAll();
    hero.body.setVelocity(0, 0);
    hero.body.setEffect('none');
    hero.body.frame = won ? HeroFrame.Cheering : HeroFrame.Fallen;
    enemies.forEach((enemy) => enemy.health && this.feedback.halt(enemy));
  }

  /** Lets the last effects play out, with a fountain of sparks for a winner. */
  tickEnd(won: boolean): void {
    const { hero } = this.battle;
    if (won) this.effects.spray(hero.x, hero.y - 24, 3, 3.5, SPARK_COLORS[this.endTicks++ & 3]);
    this.stage.scene.tick();
    this.effects.tick();
  }

  /** Writes a heading and a line across the screen, and gives the place for a menu. Neither hides the hero. */
  showBanner(heading: string, line: string): number {
    const { scene } = this.stage;
    const x = screen.width / 2;
    const heroY = this.battle.hero.y + scene.viewY;
    const low = heroY < Banner.ClearAbove;
    const y = low ? screen.height - Banner.Height - Banner.MenuHeight : Strip.Height;
    new Rectangle(scene, screen.width, Banner.Height, 0, { y, fixed: true, z: Z.Hud }).setEffect('shadow');
    new Label(scene, heading, { x: x + 2, y: y + 4, align: 0.5, scale: 3, color: Colors.Night });
    new Label(scene, heading, { x, y: y + 2, align: 0.5, scale: 3, color: Colors.Gold });
    new Label(scene, line, { x, y: y + 41, align: 0.5, color: Colors.Cream });
    const high = heroY > screen.height - Banner.MenuHeight - 10;
    return (high ? y + Banner.Height : screen.height - Banner.MenuHeight) + Banner.MenuHeight / 2;
  }

  /** The direction of the nearest enemy, if the player may be looking for it, and otherwise -1. */
  private findHeading(): number {
    const { enemies, enemiesLeft } = this.battle;
    if (enemiesLeft > Guide.FewEnemies) return -1;
    let nearest: Enemy | undefined;
    let least = Infinity;
    for (let n = 0; n < enemies.length; n++) {
      const enemy = enemies[n];
      if (!enemy.health) continue;
      const distance = Math.abs(enemy.toHeroX) + Math.abs(enemy.toHeroY);
      if (distance >= least) continue;
      least = distance;
      nearest = enemy;
    }
    if (!nearest || least < Guide.Far) return -1;
    return Math.round(atan2(-nearest.toHeroY, -nearest.toHeroX) / 45) & 7;
  }

  /** Keeps the hero in the middle of what the HUD leaves, without showing past the arena. */
  private follow(shake: number): void {
    const { hero } = this.battle;
    const { leastX, leastY } = this;
    const x = this.middleX - (hero.x | 0);
    const y = this.middleY - (hero.y | 0);
    this.stage.scene.setView(
      (x > 0 ? 0 : x < leastX ? leastX : x) + shake,
      y > Strip.Height ? Strip.Height : y < leastY ? leastY : y,
    );
  }

  private poseHero(walking: boolean, sinceHurt: number): void {
    const { hero, ticks } = this.battle;
    const { body, aimX, aimY } = hero;
    const sideways = aimX * aimX >= aimY * aimY;
    const facing = sideways ? HeroFrame.Side : aimY < 0 ? HeroFrame.Up : HeroFrame.Down;
    const throwing = ticks < hero.readyAt - HeroRule.ReloadTicks / 2;
    const frame = facing + (throwing ? HeroFrame.Throwing : walking ? (ticks >> 2) & 3 : 0);
    if (frame !== this.heroFrame) body.frame = this.heroFrame = frame;
    if (this.facingLeft !== aimX < 0) body.flipX = this.facingLeft = aimX < 0;
    if (sinceHurt <= 2) body.setEffect(sinceHurt < 2 ? 'flash' : 'none', Colors.Blood);
  }

  private placeMarks({ pointerX, pointerY }: Controls): void {
    const { aim, battle } = this;
    const { x, y, aimX, aimY } = battle.hero;
    if (pointerX < 0) {
      if (aimX !== this.markedX || aimY !== this.markedY) {
        const reach = Guide.AimDistance / Math.sqrt(aimX * aimX + aimY * aimY);
        this.markX = (this.markedX = aimX) * reach;
        this.markY = (this.markedY = aimY) * reach;
        aim.frame = Mark.Aim;
      }
      aim.moveTo(x + this.markX, y + this.markY);
    } else {
      const { scene } = this.stage;
      this.markedX = this.markedY = 0;
      aim.frame = Mark.Pointer;
      aim.moveTo(pointerX - scene.viewX, pointerY - scene.viewY);
    }

    if (battle.ticks % Guide.EveryTicks === 0) this.heading = this.findHeading();
    const { heading } = this;
    if (heading !== this.shownHeading) {
      this.shownHeading = heading;
      aim.visible = true;
      this.arrow.visible = heading >= 0;
      this.arrow.frame = Mark.Arrow + heading;
    }
    if (heading < 0) return;
    this.arrow.moveTo(
      x + COMPASS_X[heading] * Guide.ArrowDistance,
      y + COMPASS_Y[heading] * Guide.ArrowDistance,
    );
  }

  /** Call it after the battle's tick. */
  tick(controls: Controls): void {
    const { battle } = this;
    const sinceHurt = battle.ticks - battle.hero.hurtAt;
    this.poseHero(!!(controls.moveX || controls.moveY), sinceHurt);
    this.follow(SHAKE[sinceHurt] || 0);
    this.placeMarks(controls);
    this.effects.tick();
  }
}
