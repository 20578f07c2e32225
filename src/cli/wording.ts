export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount} ${amount === 1 ? one : many}`;
}

export function figure(value: number | null): string {
  return value?.toFixed(2) ?? "-";
}

export function signed(points: number): string {
  return `${points > 0 ? "+" : ""}${figure(points)}`;
}
