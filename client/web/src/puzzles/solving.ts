import { batch, signal } from "@preact/signals";
import { centerOf, pointAt } from "../board/geometry";
import { stonesOf } from "../board/stones";
import { keepTrying } from "../net/backoff";
import { failedWith, isPassing } from "../net/failure";
import type { AttemptResult, Color, PuzzleView, SetupOutput } from "../protocol.generated";
import type { api } from "./api";
import { forcedFoul } from "./fouls";
import { type Line, lineName, restoreLine, storeLine } from "./lines";
import { colorToMove } from "./words";

/** The least time between a move and its reply, so that the eye can follow them. */
export const BEAT = 400;

/** Every answer of the server's says how things now stand. */
type Standing = Pick<AttemptResult, "progress" | "solver" | "themes">;

interface Options {
  user: number;
  server: Pick<typeof api, "attempt" | "hint" | "solution" | "position" | "puzzle">;
  onSound(sound: "move" | "undo" | "win" | "loss"): void;
  onStanding(standing: Standing): void;
}

/** One user at one puzzle. The server judges every move: this knows nothing of the rules. */
export class Solving {
  readonly color: Color;
  readonly line;
  readonly standing;
  /** How many of the line's moves are on the board, if the user has stepped back. */
  readonly shown = signal<number | undefined>(undefined);
  /** Whether the latest answer ended the first attempt, and so changed the user's rating. */
  readonly isJustRated = signal(false);
  readonly isBusy = signal(false);
  /** Why the last request was refused, or why it is being sent again. */
  readonly error = signal<unknown>(undefined);
  private readonly closed = new AbortController();
  private readonly name: string;

  constructor(
    readonly puzzle: PuzzleView,
    private readonly options: Options,
  ) {
    this.color = colorToMove(puzzle.position.setup);
    // A later release may put another position under a day's or a lesson's id.
    const position = /^(daily|lesson)-/.test(puzzle.id) ? JSON.stringify(puzzle.position) : "";
    this.name = lineName(options.user, puzzle.id + position);
    this.line = signal<Line>(restoreLine(this.name) ?? this.emptyLine());
    this.standing = signal({ progress: puzzle.progress, themes: puzzle.themes });
  }

  /** Send a move that a reload cut short, or else `firstMove` if nothing has been played. Gives the way to stop. */
  open(firstMove?: string): () => void {
    const { sent, moves } = this.line.peek();
    if (sent) this.judge(sent);
    else if (firstMove && moves.length === 0 && !this.obstacleOn(firstMove)) this.play(firstMove);
    return () => this.closed.abort();
  }

  /** Take over what another tab has played. That tab makes the sounds, and sends its own unanswered move. */
  async followOtherTab(): Promise<void> {
    const line = restoreLine(this.name);
    if (!line || line.sent || this.isBusy.peek()) return;
    if (JSON.stringify(line) === JSON.stringify(this.line.peek())) return;
    batch(() => {
      this.line.value = line;
      this.shown.value = undefined;
      this.error.value = undefined;
      this.isJustRated.value = false;
    });
    const before = this.standing.peek();
    const latest = await this.options.server.puzzle(this.puzzle.id).catch(() => undefined);
    if (latest && this.standing.peek() === before) this.standing.value = latest;
  }

  /** The puzzle's position, and then the moves that are on the board. */
  get setup(): SetupOutput {
    const { setup } = this.puzzle.position;
    return { ...setup, moves: [...setup.moves, ...this.moves.slice(0, this.shown.value)] };
  }

  get moves(): string[] {
    const { moves, sent } = this.line.value;
    return sent ? [...moves, sent] : moves;
  }

  get awaitsMove(): boolean {
    return !this.isBusy.value && !this.line.value.end && this.shown.value === undefined;
  }

  /** Whether the user has seen it through, now or before, so that showing more gives nothing away. */
  get isKnown(): boolean {
    const { solved, revealed } = this.standing.value.progress;
    return solved || revealed;
  }

  obstacleOn(point: string): "offBoard" | "occupied" | undefined {
    const { size, setup } = this.puzzle.position;
    const { cx, cy } = centerOf(point, size);
    if (pointAt(cx, cy, size) !== point) return "offBoard";
    const stones = stonesOf([...setup.moves, ...this.moves], setup);
    return stones.some((stone) => stone.point === point) ? "occupied" : undefined;
  }

  async play(point: string): Promise<void> {
    const line = this.line.peek();
    // The same wrong move again is the second half of a double press.
    if (this.isBusy.peek() || line.end || point === line.wrong?.point) return;
    // The last verdict stays until the next, or a screen reader would hear an older one in between.
    this.setLine({ ...line, sent: point });
    this.options.onSound("move");
    await this.judge(point);
  }

  hint(): Promise<void> {
    const { moves, forbidden } = this.line.peek();
    return this.ask(
      () => this.options.server.hint(this.puzzle.id, moves),
      ({ point }) => this.setLine({ moves, forbidden, hint: point }),
    );
  }

  reveal(): Promise<void> {
    const { server } = this.options;
    return this.ask(
      async () => {
        const solution = await server.solution(this.puzzle.id, this.line.peek().moves);
        const foul = await forcedFoul(this.puzzle, solution.moves.slice(0, -2), server.position);
        return { ...solution, foul };
      },
      ({ moves, winning_line, foul }) =>
        this.setLine({ moves, forbidden: [], end: "revealed", winningLine: winning_line, foul }),
    );
  }

  /** Take back the wrong move. The sound ones before it stay. */
  retry(): void {
    this.takeBackTo({ ...this.line.peek(), wrong: undefined });
  }

  restart(): void {
    this.takeBackTo(this.emptyLine());
  }

  step(count: number): void {
    this.shown.value = count < this.moves.length ? Math.max(0, count) : undefined;
  }

  private takeBackTo(line: Line): void {
    if (this.isBusy.peek()) return;
    this.error.value = undefined;
    this.isJustRated.value = false;
    this.setLine(line);
    this.options.onSound("undo");
  }

  private judge(point: string): Promise<void> {
    const { server, onSound } = this.options;
    const { moves, forbidden } = this.line.peek();
    const played = [...moves, point];
    const beat = new Promise((resolve) => setTimeout(resolve, BEAT));
    return this.ask(
      async () => {
        const result = await server.attempt(this.puzzle.id, played);
        const foul = result.reply ? await forcedFoul(this.puzzle, played, server.position) : undefined;
        if (result.status !== "solved") await beat;
        return { ...result, foul };
      },
      ({ status, reply, fault, refutation, foul, ...result }) => {
        if (status === "solved") {
          this.setLine({ moves: played, forbidden: [], end: "solved", winningLine: result.winning_line });
        } else if (reply) {
          this.setLine({ moves: [...played, reply], forbidden: result.forbidden, foul });
        } else {
          this.setLine({ moves, forbidden, wrong: { point, fault, refutation } });
        }
        onSound(status === "solved" ? "win" : reply ? "move" : "loss");
      },
    );
  }

  /** One request at a time, sent until the server is reached. A move that it refuses is taken back. */
  private async ask<T extends Standing>(request: () => Promise<T>, use: (answer: T) => void) {
    if (this.isBusy.peek()) return;
    const { signal } = this.closed;
    const showFailure = (error: unknown) => {
      this.error.value = error;
      return isPassing(error);
    };
    this.isBusy.value = true;
    this.error.value = undefined;
    const answer = await keepTrying(request, showFailure, signal).catch(() => undefined);
    if (answer) this.options.onStanding(answer);
    // The line keeps its unanswered move, which is sent again when the user comes back.
    if (signal.aborted) return;
    batch(() => {
      this.isBusy.value = false;
      if (answer) {
        this.error.value = undefined;
        this.isJustRated.value =
          this.standing.peek().progress.rating_change !== answer.progress.rating_change;
        this.standing.value = answer;
        use(answer);
      } else if (failedWith(this.error.peek(), "wrong_line")) {
        this.setLine(this.emptyLine());
      } else {
        this.setLine({ ...this.line.peek(), sent: undefined, wrong: undefined });
      }
    });
  }

  private setLine(line: Line): void {
    batch(() => {
      this.line.value = line;
      this.shown.value = undefined;
    });
    storeLine(this.name, line);
  }

  private emptyLine(): Line {
    return { moves: [], forbidden: this.puzzle.forbidden };
  }
}
