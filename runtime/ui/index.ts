export { ConfirmMenu, type ConfirmMenuOptions } from './confirm-menu.ts';
export { ListMenu, type ListMenuOptions, type MenuEntry } from './list-menu.ts';
export type { Menu, MenuOptions } from './menu.ts';
export { SliderMenu, type SliderMenuOptions } from './slider-menu.ts';
export { type MenuStyle, menuStyle } from './style.ts';
