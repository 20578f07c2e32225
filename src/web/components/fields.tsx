import { type ReactNode, useEffect, useRef } from "react";
import { setParams, useAddress } from "../state/address.js";
import { Link } from "./link.js";

// Controls that keep their value in the address.

const TYPING_PAUSE_MS = 250;

interface ChoiceProps {
  label: string;
  param: string;
  value: string | undefined;
  /** Names by value. The empty value stands for no choice. */
  options: Record<string, string>;
}

export function Choice({ label, param, value, options }: ChoiceProps): ReactNode {
  return (
    <label className="inline">
      {label}
      <select value={value ?? ""} onChange={({ target }) => setParams({ [param]: target.value })}>
        {Object.entries(options).map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function TextFilter({ label, param }: { label: string; param: string }): ReactNode {
  const text = useAddress().get(param) ?? "";
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef(0);
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = text;
  }, [text]);
  useEffect(() => () => clearTimeout(timer.current), []);
  const onTyped = (typed: string): void => {
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => setParams({ [param]: typed.trim() }), TYPING_PAUSE_MS);
  };
  return (
    <input
      ref={input}
      type="search"
      aria-label={label}
      placeholder={label}
      maxLength={200}
      onChange={({ target }) => onTyped(target.value)}
    />
  );
}

/** Links, so that each tab has an address. The first is the default. */
export function Tabs({ label, param, value, options }: ChoiceProps): ReactNode {
  return (
    <nav className="tabs" aria-label={label}>
      {Object.entries(options).map(([option, name], index) => (
        <Link
          key={option}
          samePage
          to={{ [param]: index > 0 ? option : null, rows: null }}
          aria-current={option === value ? "true" : undefined}
        >
          {name}
        </Link>
      ))}
    </nav>
  );
}

/** Adds a value to a list in the address, or takes it out. */
export function Pick({
  label,
  param,
  value,
  picked,
}: {
  label: string;
  param: string;
  value: string;
  picked: string[];
}): ReactNode {
  const others = picked.filter((one) => one !== value);
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={picked.includes(value)}
      onChange={({ target }) => setParams({ [param]: target.checked ? [...others, value] : others })}
    />
  );
}
