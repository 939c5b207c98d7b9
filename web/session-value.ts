/** JSON that lasts through a reload of this tab. Without storage, it lasts as long as the page. */
export class SessionValue<Value> {
  private kept: Value | null | undefined;

  constructor(private readonly key: string) {}

  get value(): Value | null {
    if (this.kept !== undefined) return this.kept;
    try {
      return JSON.parse(sessionStorage.getItem(this.key) ?? "null");
    } catch {
      return null;
    }
  }

  set value(value: Value | null) {
    this.kept = value;
    try {
      sessionStorage.setItem(this.key, JSON.stringify(value));
    } catch {
      // `kept` has it.
    }
  }
}
