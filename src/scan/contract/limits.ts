import Big from "big.js";
import { NUMBER, type Rule } from "./standard.js";

/** Each is given how the metric compares with its numbers: -1, 0 or 1. The standard leaves the ends out of "between". */
const OPERATORS = {
  mustBe: (order) => order === 0,
  mustNotBe: (order) => order !== 0,
  mustBeGreaterThan: (order) => order > 0,
  mustBeGreaterOrEqualTo: (order) => order >= 0,
  mustBeLessThan: (order) => order < 0,
  mustBeLessOrEqualTo: (order) => order <= 0,
  mustBeBetween: (first, second) => first * second < 0,
  mustNotBeBetween: (first, second) => first * second >= 0,
} satisfies Record<string, (first: number, second: number) => boolean>;

type Operator = keyof typeof OPERATORS;

export interface Limit {
  operator: Operator;
  numbers: string[];
}

export function limitsOf(rule: Rule): Limit[] {
  return (Object.keys(OPERATORS) as Operator[]).flatMap((operator) => {
    const given = rule[operator];
    return given == null ? [] : { operator, numbers: [given].flat() };
  });
}

/** True is 1, and false is 0. Undefined for text that is no number. */
export function numberIn(text: string): Big | undefined {
  if (text === "true" || text === "false") return Big(Number(text === "true"));
  return NUMBER.test(text) ? Big(text) : undefined;
}

/** Judges the metric `amount / per` without dividing, so that nothing is rounded. */
export function brokenLimit(limits: Limit[], amount: Big, per = 1): Limit | undefined {
  return limits.find(({ operator, numbers }) => {
    const [first = NaN, second = NaN] = numbers.map((one) => amount.cmp(Big(per).times(numberIn(one) ?? 0)));
    return !OPERATORS[operator](first, second);
  });
}

/** Whether a smaller metric is never worse. Only then does the share of good rows make a score. */
export function isCeiling({ operator, numbers }: Limit): boolean {
  return operator.startsWith("mustBeLess") || (operator === "mustBe" && Number(numbers[0]) === 0);
}

/** Such as "must be less than 5". */
export function describeLimit({ operator, numbers }: Limit): string {
  return `${operator.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)} ${numbers.join(" and ")}`;
}
