import { type Operation, request } from "./request.js";

interface Run {
  /** Undefined until it arrives. */
  answer?: string;
}

/** GraphiQL puts an answer in whichever tab is open when it arrives. This keeps it for the tab that asked. */
export class Answers {
  private activeTab = "";
  private readonly runs = new Map<string, Run>();
  private onAnswer: (() => void) | undefined;

  async run(operation: Operation, headers: Record<string, string> | undefined): Promise<void> {
    const run: Run = {};
    this.runs.set(this.activeTab, run);
    // For a moment after a change of tab, GraphiQL still gives the name of the last tab's operation.
    const { query, operationName } = operation;
    const name = operationName && query.includes(operationName) ? operationName : undefined;
    const answer = await request({ ...operation, operationName: name }, { headers });
    run.answer = typeof answer === "string" ? answer : JSON.stringify(answer, null, 2);
    this.onAnswer?.();
  }

  /** Calls `show` with each answer for the tab, starting with one that arrived while another tab was open. */
  watch(tab: string, show: (answer: string) => void): void {
    this.activeTab = tab;
    this.onAnswer = () => {
      const answer = this.runs.get(tab)?.answer;
      if (answer === undefined) return;
      this.runs.delete(tab);
      show(answer);
    };
    this.onAnswer();
  }
}
