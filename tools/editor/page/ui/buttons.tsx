import { useSignal } from '@preact/signals';
import { type LucideIcon, Trash2, X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

interface ButtonProps {
  label: string;
  icon?: LucideIcon;
  /** Shows only the icon. The label is still there for a tooltip and a screen reader. */
  compact?: boolean;
  /** A shortcut, or more about what it does. */
  hint?: string;
  pressed?: boolean;
  disabled?: boolean;
  tone?: 'primary' | 'play' | 'quiet';
  onClick(): unknown;
}

/** A button with one of these removes something, and that of the next thing then takes its place. */
const REMOVERS = [Trash2, X];

/** A labelled button. One that removes acts once on a double click or a held key. */
export function Button({
  label,
  icon: Icon,
  compact,
  hint,
  pressed,
  disabled,
  tone,
  onClick,
}: ButtonProps): JSX.Element {
  const removes = Icon !== undefined && REMOVERS.includes(Icon);
  return (
    <button
      type="button"
      class={`button ${compact ? 'compact' : ''} ${tone ?? ''}`}
      aria-label={label}
      title={hint ? `${label} (${hint})` : label}
      aria-pressed={pressed}
      disabled={disabled}
      onKeyDown={(event) => removes && event.repeat && event.key === 'Enter' && event.preventDefault()}
      onClick={({ detail }) => (removes && detail > 1) || onClick()}
    >
      {Icon && <Icon size={16} aria-hidden />}
      {!compact && <span>{label}</span>}
    </button>
  );
}

/** One line of a menu. */
export interface MenuItem {
  label: string;
  icon: LucideIcon;
  about?: string;
  disabled?: boolean;
  onClick(): unknown;
}

/** A button that opens a list of actions. */
export function Menu({
  label,
  icon: Icon,
  items,
}: {
  label: string;
  icon: LucideIcon;
  items: MenuItem[];
}): JSX.Element {
  const isOpen = useSignal(false);
  const box = useRef<HTMLDivElement>(null);
  const buttons = () => [...box.current!.querySelectorAll<HTMLElement>('button:enabled')];
  const close = (): void => {
    buttons()[0].focus();
    isOpen.value = false;
  };
  useEffect(() => void (isOpen.value && buttons()[1]?.focus()), [isOpen.value]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!isOpen.value || (!step && event.key !== 'Escape')) return;
    event.preventDefault();
    const lines = buttons().slice(1);
    if (step) lines.at((lines.indexOf(event.target as HTMLElement) + step) % lines.length)!.focus();
    else close();
  };
  const corner = isOpen.value ? buttons()[0].getBoundingClientRect() : undefined;
  return (
    <div
      class="menu"
      ref={box}
      onKeyDown={onKeyDown}
      onFocusOut={({ relatedTarget }) =>
        box.current?.contains(relatedTarget as Node) || (isOpen.value = false)
      }
    >
      <button
        type="button"
        class="button small"
        aria-label={label}
        aria-haspopup="menu"
        aria-expanded={isOpen.value}
        onClick={() => (isOpen.value = !isOpen.value)}
      >
        <Icon size={14} aria-hidden />
        Add
      </button>
      {corner && (
        <div
          role="menu"
          aria-label={label}
          style={{
            left: `${corner.left}px`,
            top: `${Math.max(8, Math.min(corner.bottom + 4, innerHeight - 48 * items.length - 20))}px`,
          }}
        >
          {items.map(({ label, icon: Icon, about, disabled, onClick }) => (
            <button
              type="button"
              role="menuitem"
              aria-label={label}
              disabled={disabled}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => (close(), onClick())}
            >
              <Icon size={18} aria-hidden />
              <span>
                {label}
                <small>{about}</small>
              </span>
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

/** A few choices side by side, of which one holds. */
export function Segments<Value>(props: {
  label: string;
  value: Value;
  options: [Value, string][];
  onChange(value: Value): void;
}): JSX.Element {
  return (
    <div class="segments" role="group" aria-label={props.label}>
      {props.options.map(([value, text]) => (
        <button
          type="button"
          aria-pressed={value === props.value}
          onClick={() => value !== props.value && props.onChange(value)}
        >
          {text}
        </button>
      ))}
    </div>
  );
}

/** A titled part of a panel. */
export function Section({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <section class="section" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {actions}
      </header>
      {children}
    </section>
  );
}

/** A modal dialog. Without `onClose` it cannot be dismissed. */
export function Modal(props: {
  title: string;
  class?: string;
  onClose?(): void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current!.showModal();
    // Its first control would be scrolled to, and pressed by a key that was meant for the page.
    dialog.current!.focus();
    dialog.current!.scrollTop = 0;
    return () => void setTimeout(() => opener?.focus());
  }, []);
  return (
    <dialog
      ref={dialog}
      tabIndex={-1}
      class={props.class ?? 'box'}
      aria-label={props.title}
      onClose={() => (props.onClose ? props.onClose() : dialog.current?.showModal())}
    >
      {props.children}
    </dialog>
  );
}
