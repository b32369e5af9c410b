// Generated from server/wuzi/protocol by scripts/generate-types. Do not edit.

export type ClientMessage =
  | SeekRequest
  | SeekReplyRequest
  | BareRequest
  | WatchLobbyRequest
  | WatchRequest
  | UnwatchRequest
  | WatchRematchRequest
  | AttendRequest
  | HintRequest
  | AnalyzeRequest
  | ReviewRequest
  | WatchChatRequest
  | ChatRequest
  | ClubRequest
  | ClubChatRequest
  | StudyRequest
  | TournamentRequest
  | TournamentChatRequest
  | PointRequest
  | BareTurnRequest
  | ColorRequest
  | DeclareRequest
  | ProposeRequest
  | OfferRequest
  | AnswerRequest
  | QuitRequest;
export type Rule = "freestyle" | "standard" | "renju" | "renju_both";
export type Opening =
  "free" | "center" | "pro" | "long_pro" | "swap" | "swap2" | "rif" | "yamaguchi" | "soosorv8" | "taraguchi10";
export type Color = "black" | "white";
export type ServerMessage =
  | Ok
  | CommandOk
  | SeekOk
  | WatchOk
  | HintOk
  | RematchOk
  | LobbyOk
  | ChatOk
  | ErrorReply
  | Announced
  | ChatSaid
  | ClubChatShown
  | ClubChatSaid
  | ClubChanged
  | GameStarted
  | GameEvent
  | TurnChanged
  | RematchStarted
  | EngineStarting
  | GamePaused
  | SeekOpened
  | SeekClosed
  | UserChanged
  | NoticesChanged
  | InboxChanged
  | LineRemoved
  | Analyzed
  | ReviewProgress
  | Reviewed
  | StudyStopped
  | StudyChanged
  | TournamentShown
  | TournamentChanged
  | Wall
  | TournamentCall
  | TournamentChatShown
  | TournamentChatSaid;
export type Foul = "overline" | "double-four" | "double-three";
export type Goal = "fours" | "threats" | "defend";
export type Theme =
  | "straight_four"
  | "four_three"
  | "double_four"
  | "double_three"
  | "forced_foul"
  | "escape_foul"
  | "counter_four"
  | "overline"
  | "long";

export interface SeekRequest {
  id: number | string;
  type: "seek";
  settings?: SettingsInput;
  seat?: (0 | 1) | null;
  opponent?: AnyOpponent | NamedOpponent | ComputerOpponent;
  computer_fallback?: boolean;
  bots?: boolean;
  player?: ComputerOpponent | null;
  alongside?: string[] | null;
}
export interface SettingsInput {
  rule?: Rule;
  size?: number;
  opening?: Opening;
  fouls?: "refuse" | "lose" | "claim";
  clock?: (TimeControlInput | DaysPerMove) | null;
  rated?: boolean;
  setup?: SetupInput | null;
}
/**
 * Seconds for each player at the start, and seconds added after each move.
 */
export interface TimeControlInput {
  initial?: number;
  increment?: number;
}
/**
 * The clock of a slow game. It is full again at the start of every turn.
 */
export interface DaysPerMove {
  days: number;
}
/**
 * Stones on the board, and then `moves` in alternate colors, beginning with `first`.
 *
 * With an `opening`, a game from here goes on with that opening's next step.
 */
export interface SetupInput {
  black?: string[];
  white?: string[];
  first?: Color;
  moves?: (string | "pass")[];
  opening?: OpeningSoFarInput | null;
}
/**
 * The opening under which a position's moves were played, and what was decided among them.
 */
export interface OpeningSoFarInput {
  name: Opening;
  decisions?: DecisionInput[];
}
/**
 * The `color` taken, the `count` declared or the `points` proposed, `after` that many stones.
 */
export interface DecisionInput {
  after: number;
  color?: Color | null;
  count?: number | null;
  points?: string[];
}
export interface AnyOpponent {
  kind: "anyone" | "link" | "self";
}
export interface NamedOpponent {
  kind: "user";
  name: string;
}
/**
 * An `engine` is named as the lobby lists it.
 */
export interface ComputerOpponent {
  kind: "computer";
  level?: number | null;
  engine?: string | null;
}
export interface SeekReplyRequest {
  id: number | string;
  type: "accept" | "decline" | "cancel";
  seek: string;
  alongside?: string[] | null;
}
export interface BareRequest {
  id: number | string;
  type: "ping" | "unwatch_lobby" | "stop_analysis" | "stop_review";
}
/**
 * A bot is offered slow games only if it asks for them with `slow`. A person always is.
 */
export interface WatchLobbyRequest {
  id: number | string;
  type: "watch_lobby";
  slow?: boolean;
}
export interface WatchRequest {
  id: number | string;
  type: "watch";
  game: string;
  after?: number | null;
}
export interface UnwatchRequest {
  id: number | string;
  type: "unwatch";
  game: string;
}
export interface WatchRematchRequest {
  id: number | string;
  type: "watch_rematch";
  game: string;
}
/**
 * From now on this socket makes its user present in that game only, or in none.
 */
export interface AttendRequest {
  id: number | string;
  type: "attend";
  game: string | null;
}
/**
 * Without an `action`, a hint is only for a turn that is simply to place a stone.
 */
export interface HintRequest {
  id: number | string;
  type: "hint";
  game: string;
  action?: ("move" | "choose_color" | "declare" | "propose" | "select") | null;
}
/**
 * The best moves, or the most `level`, anywhere or `within` the central square that has this side.
 *
 * A `longer` analysis thinks on where the usual one ends.
 */
export interface AnalyzeRequest {
  id: number | string;
  type: "analyze";
  position: Position;
  lines?: number;
  level?: boolean;
  within?: (3 | 5 | 7 | 9) | null;
  longer?: boolean;
}
export interface Position {
  rule?: Rule;
  size?: number;
  setup?: SetupInput;
}
/**
 * Give a finished `game`, or a `position` whose first `unjudged` moves were laid out for a swap.
 */
export interface ReviewRequest {
  id: number | string;
  type: "review";
  game?: string | null;
  position?: Position | null;
  unjudged?: number;
}
export interface WatchChatRequest {
  id: number | string;
  type: "watch_chat";
  game: string;
}
export interface ChatRequest {
  id: number | string;
  type: "chat";
  game: string;
  text: string;
}
export interface ClubRequest {
  id: number | string;
  type: "watch_club" | "unwatch_club";
  club: string;
}
export interface ClubChatRequest {
  id: number | string;
  type: "club_chat";
  club: string;
  text: string;
}
export interface StudyRequest {
  id: number | string;
  type: "watch_study" | "unwatch_study";
  study: string;
}
export interface TournamentRequest {
  id: number | string;
  type: "watch_tournament" | "unwatch_tournament" | "watch_wall" | "unwatch_wall";
  tournament: string;
}
export interface TournamentChatRequest {
  id: number | string;
  type: "tournament_chat";
  tournament: string;
  text: string;
}
export interface PointRequest {
  id: number | string;
  game: string;
  seat?: (0 | 1) | null;
  version: number;
  type: "move" | "select";
  point: string;
}
export interface BareTurnRequest {
  id: number | string;
  game: string;
  seat?: (0 | 1) | null;
  version: number;
  type: "pass" | "claim_foul" | "redo" | "change_sides";
}
export interface ColorRequest {
  id: number | string;
  game: string;
  seat?: (0 | 1) | null;
  version: number;
  type: "choose_color";
  color: Color;
}
export interface DeclareRequest {
  id: number | string;
  game: string;
  seat?: (0 | 1) | null;
  version: number;
  type: "declare";
  count: number;
}
export interface ProposeRequest {
  id: number | string;
  game: string;
  seat?: (0 | 1) | null;
  version: number;
  type: "propose";
  points: string[];
}
export interface OfferRequest {
  id: number | string;
  game: string;
  seat?: (0 | 1) | null;
  type: "offer";
  kind: "undo" | "draw" | "rematch";
  alongside?: string[] | null;
}
export interface AnswerRequest {
  id: number | string;
  game: string;
  seat?: (0 | 1) | null;
  type: "answer";
  kind: "undo" | "draw" | "rematch";
  accept: boolean;
  alongside?: string[] | null;
}
export interface QuitRequest {
  id: number | string;
  game: string;
  seat?: (0 | 1) | null;
  type: "resign" | "abort";
}
export interface Ok {
  type: "ok";
  id: number | string;
}
export interface CommandOk {
  type: "ok";
  id: number | string;
  version: number;
}
export interface SeekOk {
  type: "ok";
  id: number | string;
  seek: string;
}
export interface WatchOk {
  type: "ok";
  id: number | string;
  version: number;
  game: GameView;
}
/**
 * A whole game. `stones` are in the order played, and `rematch` is the id of the game that followed.
 */
export interface GameView {
  seq: number;
  version: number;
  next: Next | null;
  clocks: [number, number] | null;
  running: (0 | 1) | null;
  awaited: (0 | 1)[];
  black_seat: 0 | 1;
  in_opening: boolean;
  may_swap: boolean;
  declared: number | null;
  proposals: string[];
  opening_name: string | null;
  can_abort: boolean;
  /**
   * @minItems 2
   * @maxItems 2
   */
  can_undo: [boolean, boolean];
  can_redo: boolean;
  can_change_sides: boolean;
  offers: OfferView[];
  countdowns: CountdownView[];
  deadline: number | null;
  has_acted: [boolean, boolean] | null;
  id: string;
  settings: SettingsOutput;
  players: PlayerView[];
  moves: string[];
  result: Result | null;
  started_at: number;
  ended_at: number | null;
  voided: boolean;
  tournament: TournamentBoard | null;
  to_move: (0 | 1) | null;
  stones: Stone[];
  winning_line: string[];
  rematch: string | null;
  policy: Policy;
}
/**
 * Who acts and how. `color` is that of the next stone, whoever places it.
 *
 * `zone` is where that stone may go, or null for anywhere. `count` is the most that may be declared, or the
 * number to propose. `forbidden` lists fouls only where they are refused, along with any points that
 * are too complex to judge.
 */
export interface Next {
  seat: 0 | 1;
  color: Color;
  actions: ("move" | "choose_color" | "declare" | "propose" | "select" | "pass" | "claim_foul")[];
  zone: string[] | null;
  forbidden: string[];
  count: number | null;
}
/**
 * `removes` lists the stones that an undo would take back.
 */
export interface OfferView {
  kind: "undo" | "draw" | "rematch";
  seat: 0 | 1;
  removes: string[];
}
/**
 * Unless `seat` makes its first move, or comes back, the game ends in `remaining`.
 */
export interface CountdownView {
  kind: "first_move" | "away";
  seat: 0 | 1;
  remaining: number;
}
export interface SettingsOutput {
  rule: Rule;
  size: number;
  opening: Opening;
  fouls: "refuse" | "lose" | "claim";
  clock: (TimeControlOutput | DaysPerMove) | null;
  rated: boolean;
  setup: SetupOutput | null;
}
/**
 * Seconds for each player at the start, and seconds added after each move.
 */
export interface TimeControlOutput {
  initial: number;
  increment: number;
}
/**
 * Stones on the board, and then `moves` in alternate colors, beginning with `first`.
 *
 * With an `opening`, a game from here goes on with that opening's next step.
 */
export interface SetupOutput {
  black: string[];
  white: string[];
  first: Color;
  moves: (string | "pass")[];
  opening?: OpeningSoFarOutput | null;
}
/**
 * The opening under which a position's moves were played, and what was decided among them.
 */
export interface OpeningSoFarOutput {
  name: Opening;
  decisions: DecisionOutput[];
}
/**
 * The `color` taken, the `count` declared or the `points` proposed, `after` that many stones.
 */
export interface DecisionOutput {
  after: number;
  color: Color | null;
  count: number | null;
  points: string[];
}
/**
 * `rating` is from before the game, and `rating_change` is set when a rated game ends.
 */
export interface PlayerView {
  id: number;
  name: string;
  guest: boolean;
  computer_level: number | null;
  engine: string | null;
  bot: boolean;
  color: Color;
  rating: number | null;
  rating_change: number | null;
}
export interface Result {
  winner: (0 | 1) | null;
  reason:
    | "five"
    | "foul"
    | "resignation"
    | "timeout"
    | "left"
    | "agreement"
    | "full_board"
    | "passes"
    | "no_five_possible"
    | "aborted"
    | "abandoned";
}
/**
 * A tournament's id, and a board in it. Rounds and boards count from 1.
 */
export interface TournamentBoard {
  id: string;
  round: number;
  board: number;
}
export interface Stone {
  point: string;
  color: Color;
}
/**
 * `first_move_wait` is the milliseconds that each player of a live game has for their first move.
 *
 * With `must_attend` the countdowns run in any game but a slow one, also against the computer. A
 * player who never acts cannot lose it: it is aborted, and its end names them as absent. The first
 * `prescribed_turns` are the organizer's, so they start no clock and cannot be undone.
 */
export interface Policy {
  may_abort: boolean;
  may_undo: boolean;
  first_move_wait: number;
  may_rematch: boolean;
  may_use_engine: boolean;
  must_attend: boolean;
  prescribed_turns: number;
}
/**
 * A good `action` in the position called `version`, with the field that a request of that type takes.
 *
 * A move with no `point` means that the only move is to pass.
 */
export interface HintOk {
  type: "ok";
  id: number | string;
  version: number;
  point: string | null;
  action: "move" | "choose_color" | "declare" | "propose" | "select";
  color: Color | null;
  count: number | null;
  points: string[];
}
/**
 * `rematch` is the game that followed, if it has started already.
 */
export interface RematchOk {
  type: "ok";
  id: number | string;
  rematch: string | null;
}
export interface LobbyOk {
  type: "ok";
  id: number | string;
  lobby: LobbyView;
}
/**
 * The public seeks, those made by or for this user, and this user's unfinished games.
 */
export interface LobbyView {
  seeks: SeekView[];
  games: GameSummary[];
  computer_levels: number[];
  engines: string[];
  announcement: string | null;
  closed_seeks: ClosedSeek[];
}
/**
 * `seat` is the seat that `user` wants, and `opponent` the one user who may accept.
 *
 * A seek with `expires_at` waits until then, whether or not its user is online.
 */
export interface SeekView {
  id: string;
  kind: "anyone" | "user" | "link" | "rematch";
  user: UserView;
  rating: number | null;
  opponent: string | null;
  opponent_id: number | null;
  settings: SettingsOutput;
  seat: (0 | 1) | null;
  rematch_of: string | null;
  computer_fallback: boolean;
  bots: boolean;
  expires_at: number | null;
}
/**
 * The computer has a `computer_level`, or is the `engine` of that name. A `bot` is a user's program.
 *
 * `id` never changes and is never given to anybody else. A `name` can do both.
 */
export interface UserView {
  id: number;
  name: string;
  guest: boolean;
  computer_level: number | null;
  engine: string | null;
  bot: boolean;
}
/**
 * A game that an operator has `voided` keeps its result, but counts for nothing.
 *
 * In the lobby, a slow or untimed game between two people says which seat is `to_move`, and a slow one the
 * `deadline` for that.
 */
export interface GameSummary {
  id: string;
  settings: SettingsOutput;
  players: PlayerView[];
  moves: string[];
  opening_name: string | null;
  result: Result | null;
  started_at: number;
  ended_at: number | null;
  voided: boolean;
  tournament: TournamentBoard | null;
  to_move: (0 | 1) | null;
  deadline: number | null;
}
/**
 * `cause` says why the server closed it, and may gain values. `game` is the game that it became.
 */
export interface ClosedSeek {
  seek: string;
  reason: "accepted" | "declined" | "canceled" | "expired";
  cause: string | null;
  game: string | null;
}
export interface ChatOk {
  type: "ok";
  id: number | string;
  room: "players" | "spectators";
  lines: ChatLine[];
}
export interface ChatLine {
  id: number;
  user_id: number;
  name: string;
  text: string;
  at: number;
}
/**
 * `id` is null when the request had none that could be read. `retry_after` is in seconds.
 */
export interface ErrorReply {
  type: "error";
  id: number | string | null;
  code:
    | "invalid_settings"
    | "invalid_point"
    | "position_is_over"
    | "position_too_complex"
    | "game_over"
    | "stale_version"
    | "not_your_turn"
    | "off_board"
    | "occupied"
    | "foul_overline"
    | "foul_double_four"
    | "foul_double_three"
    | "pass_not_allowed"
    | "wrong_action"
    | "outside_zone"
    | "wrong_count"
    | "symmetric_proposals"
    | "not_proposed"
    | "too_late_to_abort"
    | "nothing_to_undo"
    | "opening_is_final"
    | "too_many_undos"
    | "nothing_to_redo"
    | "sides_are_fixed"
    | "already_offered"
    | "offer_too_soon"
    | "no_offer"
    | "unknown_format"
    | "damaged_record"
    | "other_game"
    | "record_too_large"
    | "cannot_write"
    | "malformed_json"
    | "too_large"
    | "unknown_type"
    | "invalid_request"
    | "not_found"
    | "method_not_allowed"
    | "bad_origin"
    | "not_signed_in"
    | "wrong_credentials"
    | "wrong_password"
    | "invalid_name"
    | "invalid_password"
    | "name_taken"
    | "registration_off"
    | "guests_off"
    | "chat_off"
    | "account_required"
    | "user_not_found"
    | "game_not_found"
    | "seek_not_found"
    | "own_seek"
    | "opponent_offline"
    | "already_playing"
    | "not_a_player"
    | "game_not_over"
    | "rematch_played"
    | "blocked"
    | "offers_blocked"
    | "banned"
    | "muted"
    | "silenced"
    | "not_moderator"
    | "protected_user"
    | "class_account"
    | "line_not_found"
    | "report_not_found"
    | "report_closed"
    | "already_done"
    | "too_many_reports"
    | "pairing_wait"
    | "invalid_chat"
    | "too_many_blocks"
    | "cannot_follow"
    | "too_many_followed"
    | "no_challenges"
    | "followed_only"
    | "computer_off"
    | "computer_not_ready"
    | "engine_failed"
    | "computer_busy"
    | "no_bots"
    | "too_many_bots"
    | "no_hints"
    | "rated_game_running"
    | "analysis_busy"
    | "analysis_replaced"
    | "puzzle_not_found"
    | "no_puzzle_left"
    | "wrong_line"
    | "move_unsettled"
    | "puzzles_busy"
    | "club_not_found"
    | "invalid_club_name"
    | "not_member"
    | "not_leader"
    | "member_not_found"
    | "already_member"
    | "wrong_club_code"
    | "removed_from_club"
    | "club_full"
    | "last_leader"
    | "cannot_lead"
    | "class_needs_code"
    | "has_pupils"
    | "not_a_pupil"
    | "pupil_account"
    | "class_chat_off"
    | "kept_to_class"
    | "invalid_real_name"
    | "bad_class_list"
    | "ambiguous_class_list"
    | "too_many_clubs"
    | "too_many_pupils"
    | "set_not_found"
    | "not_set_maker"
    | "invalid_set_title"
    | "too_many_sets"
    | "set_full"
    | "empty_set"
    | "entry_not_found"
    | "no_such_puzzles"
    | "puzzle_unfinished"
    | "homework_not_found"
    | "bad_due_date"
    | "too_much_homework"
    | "study_not_found"
    | "chapter_not_found"
    | "not_study_owner"
    | "study_read_only"
    | "invalid_study_name"
    | "too_many_studies"
    | "too_many_chapters"
    | "study_quota"
    | "no_room_for_studies"
    | "chapter_full"
    | "stale_edit"
    | "tournament_not_found"
    | "board_not_found"
    | "not_director"
    | "invalid_tournament_name"
    | "invalid_start_time"
    | "invalid_opening"
    | "rated_for_guests"
    | "too_many_rounds"
    | "too_few_players"
    | "cannot_pair"
    | "invalid_pairing"
    | "repeated_pairing"
    | "invalid_result"
    | "round_running"
    | "own_game_running"
    | "wrong_round"
    | "tournament_started"
    | "tournament_over"
    | "tournament_full"
    | "entry_closed"
    | "already_joined"
    | "not_joined"
    | "wrong_code"
    | "not_invited"
    | "not_eligible"
    | "chat_closed"
    | "no_rematch"
    | "too_many_tournaments"
    | "too_many_seeks"
    | "too_many_games"
    | "too_many_sockets"
    | "too_many_watched"
    | "too_much_work"
    | "too_slow"
    | "rate_limited"
    | "server_busy"
    | "unavailable"
    | "internal_error";
  message: string;
  retry_after: number | null;
}
/**
 * The operator's word to everybody. Null takes it down.
 */
export interface Announced {
  type: "announcement";
  text: string | null;
}
export interface ChatSaid {
  type: "chat";
  game: string;
  line: ChatLine;
}
/**
 * It comes with `watch_club`: the chat's last 100 lines, oldest first.
 */
export interface ClubChatShown {
  type: "club_chat_lines";
  club: string;
  lines: ChatLine[];
}
export interface ClubChatSaid {
  type: "club_chat";
  club: string;
  line: ChatLine;
}
/**
 * The club, or this user's place in it, is not as it was. Read it again.
 */
export interface ClubChanged {
  type: "club_changed";
  club: string;
}
export interface GameStarted {
  type: "game_started";
  game: GameView;
}
/**
 * An event, and the state after it. `rating_changes` comes with the end of a rated game.
 */
export interface GameEvent {
  seq: number;
  version: number;
  next: Next | null;
  clocks: [number, number] | null;
  running: (0 | 1) | null;
  awaited: (0 | 1)[];
  black_seat: 0 | 1;
  in_opening: boolean;
  may_swap: boolean;
  declared: number | null;
  proposals: string[];
  opening_name: string | null;
  can_abort: boolean;
  /**
   * @minItems 2
   * @maxItems 2
   */
  can_undo: [boolean, boolean];
  can_redo: boolean;
  can_change_sides: boolean;
  offers: OfferView[];
  countdowns: CountdownView[];
  deadline: number | null;
  has_acted: [boolean, boolean] | null;
  type: "event";
  game: string;
  event:
    | Started
    | Moved
    | ColorChosen
    | Declared
    | Proposed
    | Selected
    | ClaimFailed
    | SidesChanged
    | Offered
    | Declined
    | Undone
    | Left
    | Returned
    | Resumed
    | Ended;
  rating_changes: [number, number] | null;
}
/**
 * Always the first event. `solo` says that one person plays alone: both seats, or the computer.
 */
export interface Started {
  kind: "started";
  at: number;
  settings: SettingsOutput;
  solo: boolean;
  policy: Policy;
}
/**
 * A stone was placed or, with no `point`, the turn was passed.
 */
export interface Moved {
  at: number;
  seat: 0 | 1;
  clocks: [number, number] | null;
  lag_quota: number;
  kind: "moved";
  color: Color;
  point: string | null;
  redone: boolean;
}
export interface ColorChosen {
  at: number;
  seat: 0 | 1;
  clocks: [number, number] | null;
  lag_quota: number;
  kind: "color_chosen";
  color: Color;
}
export interface Declared {
  at: number;
  seat: 0 | 1;
  clocks: [number, number] | null;
  lag_quota: number;
  kind: "declared";
  count: number;
}
export interface Proposed {
  at: number;
  seat: 0 | 1;
  clocks: [number, number] | null;
  lag_quota: number;
  kind: "proposed";
  points: string[];
}
/**
 * One proposal became a stone of `color`, and the others went.
 */
export interface Selected {
  at: number;
  seat: 0 | 1;
  clocks: [number, number] | null;
  lag_quota: number;
  kind: "selected";
  color: Color;
  point: string;
}
/**
 * `seat` claimed a foul that was none, and lost `penalty` from its clock.
 */
export interface ClaimFailed {
  kind: "claim_failed";
  at: number;
  seat: 0 | 1;
  penalty: number;
}
/**
 * The seats exchanged colors, and with them the stones on the board and the turn.
 */
export interface SidesChanged {
  kind: "sides_changed";
  at: number;
  clocks: [number, number] | null;
}
export interface Offered {
  kind: "offered";
  at: number;
  seat: 0 | 1;
  offer: "undo" | "draw";
}
/**
 * `seat` said no to the other seat's offer.
 */
export interface Declined {
  kind: "declined";
  at: number;
  seat: 0 | 1;
  offer: "undo" | "draw";
}
/**
 * `seat` was allowed to take back the last `moves` moves, which had placed the stones in `removed`.
 */
export interface Undone {
  kind: "undone";
  at: number;
  seat: 0 | 1;
  moves: number;
  removed: string[];
  clocks: [number, number] | null;
}
export interface Left {
  kind: "left";
  at: number;
  seat: 0 | 1;
}
export interface Returned {
  kind: "returned";
  at: number;
  seat: 0 | 1;
}
/**
 * The server was away or slow. The running clock got `refund` back, and every countdown began again.
 *
 * The `awaited` seats are not back yet. The clock of each stands until it acts, returns or has left.
 */
export interface Resumed {
  kind: "resumed";
  at: number;
  refund: number;
  awaited: (0 | 1)[];
}
/**
 * Always the last event. `line` is the winning line, if there is one.
 *
 * `absent` are the seats whose players did not come to a game that they had to attend. `aborted_by` is
 * the seat that aborted the game, or was not there to begin it.
 */
export interface Ended {
  kind: "ended";
  at: number;
  result: Result;
  clocks: [number, number] | null;
  line: string[];
  absent: (0 | 1)[];
  aborted_by: (0 | 1) | null;
}
/**
 * For the players of a slow or untimed game, watching or not: what the lobby now lists for it.
 */
export interface TurnChanged {
  type: "turn_changed";
  game: string;
  seq: number;
  to_move: 0 | 1;
  deadline: number | null;
}
export interface RematchStarted {
  type: "rematch_started";
  game: string;
  rematch: string;
}
/**
 * The computer cannot act in the position called `version` until its engine is compiled or loaded.
 */
export interface EngineStarting {
  type: "engine_starting";
  game: string;
  version: number;
}
/**
 * The database is not taking the game's moves, and no clock is charged. It is repeated each second.
 */
export interface GamePaused {
  type: "game_paused";
  game: string;
}
/**
 * `opponent_online` says, of a challenge or a rematch offer, whether the user it is for was online.
 */
export interface SeekOpened {
  type: "seek_opened";
  seek: SeekView;
  opponent_online: boolean | null;
}
export interface SeekClosed {
  seek: string;
  reason: "accepted" | "declined" | "canceled" | "expired";
  cause: string | null;
  game: string | null;
  type: "seek_closed";
}
/**
 * Whoever was shown as `former` is now `user`. The ids differ if a guest has taken their games along.
 */
export interface UserChanged {
  type: "user_changed";
  former: UserView;
  user: UserView;
}
/**
 * It replaces what the client has. After a notice of a ban, the socket closes.
 */
export interface NoticesChanged {
  items: UserNotice[];
  chat_bans: ChatBan[];
  role: string;
  type: "notices";
}
/**
 * What was done to a user, and why. `detail` is the new name after a `rename`, or a set's title.
 *
 * For homework, `place` has its id and the club's name, `detail` is its title, and `until` when it is due.
 */
export interface UserNotice {
  id: number;
  kind:
    | (
        | "warn"
        | "mute"
        | "unmute"
        | "rename"
        | "ban"
        | "unban"
        | "void"
        | "reset_password"
        | "remove_line"
        | "silence"
        | "unsilence"
        | "remove_set"
        | "remove_study"
        | "homework"
        | "homework_changed"
        | "homework_withdrawn"
      )
    | string;
  at: number;
  reason: string;
  place: PlaceView | null;
  detail: string | null;
  until: number | null;
}
/**
 * `name` is a tournament's or a club's, as it was at the time.
 */
export interface PlaceView {
  kind: ("game" | "tournament" | "club") | string;
  id: string;
  name: string | null;
}
/**
 * A silence in a `place`, or with none a mute everywhere. With no `until` it lasts until it is lifted.
 */
export interface ChatBan {
  place: PlaceView | null;
  until: number | null;
}
/**
 * The inbox may have changed. Wait a random part of `spread` before reading it.
 */
export interface InboxChanged {
  type: "inbox_changed";
  spread: number;
}
/**
 * A moderator has taken a line out of the chat of a game, a tournament or a club.
 */
export interface LineRemoved {
  type: "line_removed";
  place: ("game" | "tournament" | "club") | string;
  place_id: string;
  line: number;
}
/**
 * The best moves so far, best first. Nothing follows the `final` one.
 *
 * `place` is set while a longer analysis waits for its turn to think on, and counts from 1.
 */
export interface Analyzed {
  request: number | string;
  type: "analysis";
  lines: LineView[];
  depth: number;
  final: boolean;
  place: number | null;
}
/**
 * Best play after one move. A proven win is given up to its five.
 *
 * `mirrors` are the other points where the first move would be the same by symmetry. `reliable` says how
 * many of the moves can be trusted.
 */
export interface LineView {
  moves: string[];
  outlook: Outlook;
  mirrors: string[];
  reliable: number;
}
/**
 * Black's chance of winning. Where a win is proven, `winner` makes five within `plies` more stones.
 */
export interface Outlook {
  black_chance: number;
  winner: Color | null;
  plies: number | null;
}
/**
 * `place` is the review's place in the queue, from 1, and is null once the review is running.
 */
export interface ReviewProgress {
  request: number | string;
  type: "review_progress";
  done: number;
  total: number;
  place: number | null;
}
export interface Reviewed {
  request: number | string;
  type: "review";
  review: Review;
}
/**
 * `losing_move` counts from 1. It is null unless a move left one side with next to no chance.
 */
export interface Review {
  start: Outlook;
  moves: Judgment[];
  losing_move: number | null;
}
/**
 * `outlook` is after the move. A marked move comes with the `better` line that was there to be played.
 *
 * `reliable` says how many of that line's moves can be trusted.
 */
export interface Judgment {
  color: Color;
  point: string | null;
  outlook: Outlook;
  mark: ("inaccuracy" | "mistake" | "blunder" | "missed_win") | null;
  better: string[];
  reliable: number;
}
export interface StudyStopped {
  request: number | string;
  type: "study_stopped";
  code: "analysis_replaced" | "rated_game_running" | "unavailable" | "internal_error";
}
/**
 * The tree of `chapter` is now at `version`. With no chapter, the study has changed or gone.
 */
export interface StudyChanged {
  type: "study_changed";
  study: string;
  chapter: string | null;
  version: number | null;
}
/**
 * It comes with `watch_tournament`, and replaces whatever the client holds.
 */
export interface TournamentShown {
  type: "tournament";
  tournament: TournamentView;
}
/**
 * It is the same for everybody. `boards` are those of `round`, and `message` is the directors' latest.
 *
 * `invited` are on the entry list, and have not joined. A slow one has its other rounds in `earlier_boards`.
 */
export interface TournamentView {
  id: string;
  version: number;
  name: string;
  format: ("swiss" | "round_robin") | string;
  status: "open" | "running" | "finished";
  settings: SettingsOutput;
  director: UserView;
  round: number;
  rounds: number | null;
  cycles: number;
  playing: number;
  player_count: number;
  entry: ("open" | "code" | "list") | string;
  players: ("people" | "bots" | "both") | string;
  guests: boolean;
  paused: boolean;
  obstacle: ("too_few_players" | "too_many_rounds" | "cannot_pair") | string | null;
  starts_at: number | null;
  next_round_at: number | null;
  created_at: number;
  started_at: number | null;
  ended_at: number | null;
  club: string | null;
  description: string;
  helpers: UserView[];
  pause: number | null;
  wait: number;
  late_entry: boolean;
  takes_entries: boolean;
  openings: PrescribedOpening[];
  tiebreaks: string[];
  undo: boolean;
  computer: boolean;
  computer_level: number | null;
  over_the_board: boolean;
  chat: boolean;
  standings: TournamentStanding[];
  invited: string[];
  boards: BoardView[];
  message: LogEntry | null;
  earlier_boards: BoardView[];
}
export interface PrescribedOpening {
  name: string | null;
  moves: string[];
}
/**
 * Players who are level in everything share a rank. Within it, the order is by `seed`.
 */
export interface TournamentStanding {
  id: number;
  name: string;
  guest: boolean;
  computer_level: number | null;
  engine: string | null;
  bot: boolean;
  rating: number | null;
  seed: number;
  status: ("invited" | "active" | "paused" | "withdrawn" | "removed") | string;
  rank: number;
  score: number;
  tiebreaks: {
    [k: string]: number;
  };
}
/**
 * `players`, `player_ids` and `scores` are in seat order. `scores` and `outcome` are null until the end.
 *
 * A bye has no second player. `computer` is the seat of the computer, which is not in the standings.
 * `corrected` says that a director set the result, and `fixed` that a director made the pairing.
 */
export interface BoardView {
  board: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  players: [string, string | null];
  /**
   * @minItems 2
   * @maxItems 2
   */
  player_ids: [number, number | null];
  game: string | null;
  scores: [number, number] | null;
  outcome: ("played" | "forfeit" | "bye" | "void") | string | null;
  computer: (0 | 1) | null;
  over_the_board: boolean;
  corrected: boolean;
  fixed: boolean;
  round: number | null;
}
/**
 * `by` is the director who acted, or null for the server. `players` are those whom it is about.
 *
 * `text` is a message's words, the fields that were `edited` with spaces between them, or the obstacle
 * that `stalled` a round. `scores` and `previous` are a board's result after and before a change.
 */
export interface LogEntry {
  id: number;
  at: number;
  kind:
    | (
        | "created"
        | "edited"
        | "round_started"
        | "started"
        | "paused"
        | "resumed"
        | "ended"
        | "finished"
        | "player_added"
        | "player_invited"
        | "player_removed"
        | "pairing_changed"
        | "result_set"
        | "message"
        | "code_changed"
        | "no_show"
        | "game_voided"
        | "stalled"
      )
    | string;
  by: string | null;
  round: number | null;
  board: number | null;
  players: string[];
  scores: [number, number] | null;
  previous: [number, number] | null;
  text: string | null;
}
/**
 * What has changed since the last push. Applying it twice does no harm.
 *
 * `entrants` are new or changed, and `gone` are the ids of those who have left the standings. Each of
 * `ranks` is a user's id, rank, score, and tie-breaks in the tournament's order. `boards` are the changed
 * ones of `tournament.round`, and all of them if that is new. `invited` is null if it is as before.
 * `log` has the latest new entries, up to 50, oldest first. `earlier_boards` are those that changed.
 */
export interface TournamentChanged {
  type: "tournament_changed";
  tournament: TournamentDetails;
  entrants: EntrantView[];
  gone: number[];
  ranks: [number, number, number, number[]][];
  boards: BoardView[];
  invited: string[] | null;
  message: LogEntry | null;
  log: LogEntry[];
  earlier_boards: BoardView[];
}
/**
 * `tiebreaks` are in the order in which they count. `takes_entries` is whether a newcomer could join.
 */
export interface TournamentDetails {
  id: string;
  version: number;
  name: string;
  format: ("swiss" | "round_robin") | string;
  status: "open" | "running" | "finished";
  settings: SettingsOutput;
  director: UserView;
  round: number;
  rounds: number | null;
  cycles: number;
  playing: number;
  player_count: number;
  entry: ("open" | "code" | "list") | string;
  players: ("people" | "bots" | "both") | string;
  guests: boolean;
  paused: boolean;
  obstacle: ("too_few_players" | "too_many_rounds" | "cannot_pair") | string | null;
  starts_at: number | null;
  next_round_at: number | null;
  created_at: number;
  started_at: number | null;
  ended_at: number | null;
  club: string | null;
  description: string;
  helpers: UserView[];
  pause: number | null;
  wait: number;
  late_entry: boolean;
  takes_entries: boolean;
  openings: PrescribedOpening[];
  tiebreaks: string[];
  undo: boolean;
  computer: boolean;
  computer_level: number | null;
  over_the_board: boolean;
  chat: boolean;
}
/**
 * `rating` is from the time of entry, and a guest has none. `seed` counts from 1.
 */
export interface EntrantView {
  id: number;
  name: string;
  guest: boolean;
  computer_level: number | null;
  engine: string | null;
  bot: boolean;
  rating: number | null;
  seed: number;
  status: ("invited" | "active" | "paused" | "withdrawn" | "removed") | string;
}
/**
 * Every game of the round. Unless it is `whole`, it has only the boards that have changed.
 *
 * A slow tournament has the games of its other rounds in `earlier_boards`.
 */
export interface Wall {
  type: "wall";
  tournament: string;
  round: number;
  whole: boolean;
  at: number;
  boards: WallBoard[];
  earlier_boards: WallBoard[];
}
/**
 * The board's `moves` follow the first `keep` that the client has. In a whole wall, `keep` is 0.
 *
 * They alternate in color, from `settings.setup.first` or else Black. `clocks` are as of the wall's `at`.
 */
export interface WallBoard {
  board: number;
  game: string;
  keep: number;
  moves: string[];
  black_seat: 0 | 1;
  clocks: [number, number] | null;
  running: (0 | 1) | null;
  result: Result | null;
  round: number | null;
}
/**
 * For a player, on every socket, watching or not. `at` is the server's time, and `text` a `message`'s.
 */
export interface TournamentCall {
  type: "tournament_call";
  reason:
    | (
        | "round_soon"
        | "round_put_off"
        | "started"
        | "bye"
        | "forfeit_win"
        | "over_the_board"
        | "no_show"
        | "added"
        | "invited"
        | "removed"
        | "message"
        | "finished"
      )
    | string;
  tournament: TournamentSummary;
  at: number;
  text: string | null;
}
/**
 * `round` is the last to have started, and 0 before the first. `playing` counts its open boards.
 *
 * `next_round_at` is when the next round, or the first, starts by itself. `obstacle` says why it could
 * not. `rounds` is null in a round robin that has not started. One that finished in round 0 was called off.
 * `version` grows with every change. `club` is the id of the club whose members alone may enter.
 * Once a slow one has started, `round` is its last, and `playing` counts the open boards of all rounds.
 */
export interface TournamentSummary {
  id: string;
  version: number;
  name: string;
  format: ("swiss" | "round_robin") | string;
  status: "open" | "running" | "finished";
  settings: SettingsOutput;
  director: UserView;
  round: number;
  rounds: number | null;
  cycles: number;
  playing: number;
  player_count: number;
  entry: ("open" | "code" | "list") | string;
  players: ("people" | "bots" | "both") | string;
  guests: boolean;
  paused: boolean;
  obstacle: ("too_few_players" | "too_many_rounds" | "cannot_pair") | string | null;
  starts_at: number | null;
  next_round_at: number | null;
  created_at: number;
  started_at: number | null;
  ended_at: number | null;
  club: string | null;
}
/**
 * It comes with `watch_tournament`: the chat's last 100 lines, oldest first.
 */
export interface TournamentChatShown {
  type: "tournament_chat_lines";
  tournament: string;
  lines: ChatLine[];
}
export interface TournamentChatSaid {
  type: "tournament_chat";
  tournament: string;
  line: ChatLine;
}
/**
 * The games in a file. A field that has its default value is left out.
 */
export interface RecordFile {
  games: Record[];
}
/**
 * `nodes` is the tree of variations, depth first and main line first. Node 0, the root, is no move.
 *
 * `rule` is None where the file does not say, or names one that Wuzi lacks: that name is `foreign_rule`.
 * `black` and `white` are the players who ended with those colors, and `black_seat` is Black's seat.
 */
export interface Record {
  size?: number;
  rule?: Rule | null;
  foreign_rule?: string;
  opening?: Opening;
  fouls?: "refuse" | "lose" | "claim";
  clock?: (TimeControlInput | DaysPerMove) | null;
  rated?: boolean;
  black?: string;
  white?: string;
  black_seat?: 0 | 1;
  event?: string;
  date?: string;
  winner?: ("black" | "white" | "draw") | null;
  reason?:
    | (
        | "five"
        | "foul"
        | "resignation"
        | "timeout"
        | "left"
        | "agreement"
        | "full_board"
        | "passes"
        | "no_five_possible"
        | "aborted"
        | "abandoned"
      )
    | null;
  final_clocks?: [number, number] | null;
  nodes?: Node[];
  notes?: NoteInput[];
}
/**
 * One step from the position of `parent`, which is an index into the record's nodes.
 *
 * The points in `cleared` are emptied and the `black` and `white` stones set up. Then `color`, if there is
 * one, plays `point`, or passes. `choices` are what was decided after that and before the next stone.
 * `spent` is the milliseconds that the move took, and `clocks` what each seat had left after it.
 * `to_move` is who plays next, where the file says so. `properties` are kept for writing SGF again.
 */
export interface Node {
  parent?: number | null;
  color?: Color | null;
  point?: string | null;
  black?: string[];
  white?: string[];
  cleared?: string[];
  to_move?: Color | null;
  comment?: string;
  labels?: Label[];
  choices?: Choice[];
  spent?: number | null;
  clocks?: [number, number] | null;
  properties?: Property[];
}
export interface Label {
  point: string;
  text: string;
}
/**
 * A decision in an opening: the `color` taken, the `count` declared, or the `points` proposed.
 */
export interface Choice {
  seat: 0 | 1;
  color?: Color | null;
  count?: number | null;
  points?: string[];
}
/**
 * An SGF property that Wuzi does not interpret, or could not write again as the file had it.
 */
export interface Property {
  name: string;
  values: string[];
}
/**
 * Something that was assumed, dropped or not supported when a file was read.
 *
 * `phrases` are the English `message` as keys and values, for translation.
 */
export interface NoteInput {
  code:
    | "size_assumed"
    | "unsupported_rule"
    | "may_be_go"
    | "last_move_dropped"
    | "variation_cut"
    | "text_skipped"
    | "lines_joined"
    | "result_doubtful"
    | "option_ignored";
  message: string;
  phrases?: Phrase[];
}
/**
 * One sentence, or with the key `place` the `game`, `line` and `move` that the next is about.
 */
export interface Phrase {
  key: string;
  values: {
    [k: string]: number | string;
  };
}
export interface RestBodies {
  catalog: Catalog;
  session: Session;
  who_am_i: WhoAmI;
  profile: Profile;
  games: GamePage;
  ratings: RatingPage;
  leaderboard: Leaderboard;
  activity: Activity;
  blocks: Blocks;
  bots: Bots;
  bot_token: NewBotToken;
  position: PositionView;
  error: ErrorBody;
  club_catalog: ClubCatalog;
  club: ClubView;
  clubs_page: ClubPage;
  own_clubs: OwnClubs;
  members: MemberPage;
  club_users: ClubUsers;
  club_games: ClubGames;
  club_entries: ClubEntries;
  list_preview: ListPreview;
  slips: Slips;
  pupils: Pupils;
  reports: ReportPage;
  act_done: ActDone;
  audit: AuditPage;
  silences: Silences;
  notices: Notices;
  waiting: Inbox;
  evidence_shown: Evidence;
  explored: Explored;
  followed: PlayerStatuses;
  found_players: FoundPlayers;
  challenge_settings: ChallengeSettings;
  daily_puzzle: DailyPuzzle;
  lesson_puzzles: LessonPuzzles;
  attempt_result: AttemptResult;
  puzzle_hint: PuzzleHint;
  puzzle_solution: PuzzleSolution;
  puzzle_record: PuzzleRecord;
  mistakes: MistakePage;
  set_catalog: SetCatalog;
  sets: SetList;
  set_view: SetView;
  set_entries: SetEntries;
  set_addition: SetAddition;
  homework_list: HomeworkList;
  homework_view: HomeworkView;
  homework_table: HomeworkTable;
  study_imported: StudyImported;
  study_imports: StudyImports;
  study_catalog: StudyCatalog;
  study_list: StudyList;
  study_view: StudyView;
  stale_edit: StaleEditBody;
  study_places: StudyPlaces;
  transposing_moves: TransposingMoves;
  tournament_catalog: TournamentCatalog;
  tournaments_page: TournamentPage;
  own_tournaments: OwnTournaments;
  placings: PlacingPage;
  round: RoundView;
  crosstable: Crosstable;
  tournament_log: LogPage;
  entry_code: EntryCode;
}
/**
 * Lists are in the order to show. `setup_openings` are those that can start from a position.
 *
 * `puzzles` is null where the computer is off, since nothing can judge them there.
 */
export interface Catalog {
  rules: RuleEntry[];
  openings: OpeningEntry[];
  foul_modes: string[];
  sizes: number[];
  presets: GamePreset[];
  clocks: ClockPreset[];
  defaults: Defaults;
  rated: RatedGames;
  setup_openings: string[];
  limits: CatalogLimits;
  site: SiteView;
  puzzles: PuzzleCatalog | null;
  slow: SlowGames | null;
}
/**
 * `fouls_for` lists the colors that can foul, and `foul_modes` the allowed values of `settings.fouls`.
 */
export interface RuleEntry {
  id: string;
  fouls_for: Color[];
  foul_modes: string[];
  allows_pass: boolean;
}
/**
 * With `swaps`, a seat decides who opens, not who ends up Black. `sizes` are the boards that it fits.
 */
export interface OpeningEntry {
  id: string;
  swaps: boolean;
  sizes: number[];
}
export interface GamePreset {
  id: string;
  rule: string;
  opening: string;
  fouls: string;
  size: number;
}
/**
 * In seconds, as in `settings.clock`. The id, such as `3+2`, is also the label.
 */
export interface ClockPreset {
  id: string;
  initial: number;
  increment: number;
}
/**
 * What a seek gets if it leaves a setting out, and the ids of the two presets that say the same.
 */
export interface Defaults {
  rule: string;
  opening: string;
  fouls: string;
  size: number;
  preset: string;
  clock: string;
}
/**
 * What a rated game allows. `opponents` are values of a seek's `opponent.kind`.
 */
export interface RatedGames {
  sizes: number[];
  opponents: string[];
  needs_clock: boolean;
  allows_seat_choice: boolean;
  allows_guests: boolean;
  allows_setup: boolean;
}
/**
 * `initial` and `increment` are a clock's seconds. Lengths are in characters.
 */
export interface CatalogLimits {
  initial: Range;
  increment: Range;
  name_length: Range;
  password_length: Range;
  chat_length: Range;
}
/**
 * Both ends are included.
 */
export interface Range {
  min: number;
  max: number;
}
/**
 * What the operator has chosen. Without a `name`, a client shows its own.
 */
export interface SiteView {
  name: string | null;
  registration: boolean;
  guests: boolean;
  chat: boolean;
}
/**
 * What `GET /puzzles/next` takes.
 */
export interface PuzzleCatalog {
  rules: string[];
  goals: string[];
  themes: string[];
  difficulty: Range;
}
/**
 * What a slow game allows. `days` is the range of `settings.clock.days`, and `presets` are those to show.
 *
 * `opponents` are values of a seek's `opponent.kind`. A slow or untimed seek waits for `seek_days`.
 */
export interface SlowGames {
  days: Range;
  presets: number[];
  default_days: number;
  opponents: string[];
  seek_days: number;
}
export interface Session {
  token: string;
  user: UserView;
}
/**
 * `user` is null without a valid token. `role` is `user` or `moderator`, and may gain values.
 */
export interface WhoAmI {
  user: UserView | null;
  role: string;
}
/**
 * Only the rules, and the levels, at which the user has finished a game are listed.
 *
 * `results` counts games against people, rated or not. `slow_ratings` come of slow games, and `ratings` of
 * live ones.
 */
export interface Profile {
  id: number;
  name: string;
  guest: boolean;
  computer_level: number | null;
  engine: string | null;
  bot: boolean;
  created_at: number;
  owner: string | null;
  ratings: {
    [k: string]: RatingView;
  };
  results: {
    [k: string]: {
      [k: string]: Results;
    };
  };
  against_computer: {
    [k: string]: Results;
  };
  slow_ratings: {
    [k: string]: RatingView;
  };
}
export interface RatingView {
  wins: number;
  draws: number;
  losses: number;
  rating: number;
  deviation: number;
  provisional: boolean;
  games: number;
}
export interface Results {
  wins: number;
  draws: number;
  losses: number;
}
export interface GamePage {
  next_cursor: string | null;
  items: GameSummary[];
}
export interface RatingPage {
  next_cursor: string | null;
  items: RatingPoint[];
}
export interface RatingPoint {
  game: string;
  at: number;
  rating: number;
  deviation: number;
  change: number;
}
export interface Leaderboard {
  next_cursor: string | null;
  items: Standing[];
}
export interface Standing {
  wins: number;
  draws: number;
  losses: number;
  rating: number;
  deviation: number;
  provisional: boolean;
  games: number;
  rank: number;
  user_id: number;
  name: string;
}
/**
 * `online` counts everyone. `users` and `games` are a selection.
 */
export interface Activity {
  online: number;
  users: UserView[];
  games: GameSummary[];
}
export interface Blocks {
  names: string[];
}
export interface Bots {
  items: BotView[];
}
export interface BotView {
  name: string;
  tokens: BotToken[];
}
export interface BotToken {
  id: string;
  created_at: number;
}
/**
 * `token` is shown only this once.
 */
export interface NewBotToken {
  id: string;
  created_at: number;
  token: string;
}
/**
 * Either `next` or `verdict` is null.
 *
 * `foul` is the foul that the last move was, if any. `in_opening` says that `setup.opening` has steps left.
 */
export interface PositionView {
  stones: Stone[];
  next: Next | null;
  verdict: Verdict | null;
  opening_name: string | null;
  foul: Foul | null;
  in_opening: boolean;
}
/**
 * `winner` is null for a draw.
 */
export interface Verdict {
  winner: Color | null;
  line: string[];
}
export interface ErrorBody {
  error: ErrorDetail;
}
/**
 * `phrases` come only with an error about a file. They are its message as keys and values.
 *
 * `reason` comes with `banned`, if whoever banned the user gave one.
 */
export interface ErrorDetail {
  code:
    | "invalid_settings"
    | "invalid_point"
    | "position_is_over"
    | "position_too_complex"
    | "game_over"
    | "stale_version"
    | "not_your_turn"
    | "off_board"
    | "occupied"
    | "foul_overline"
    | "foul_double_four"
    | "foul_double_three"
    | "pass_not_allowed"
    | "wrong_action"
    | "outside_zone"
    | "wrong_count"
    | "symmetric_proposals"
    | "not_proposed"
    | "too_late_to_abort"
    | "nothing_to_undo"
    | "opening_is_final"
    | "too_many_undos"
    | "nothing_to_redo"
    | "sides_are_fixed"
    | "already_offered"
    | "offer_too_soon"
    | "no_offer"
    | "unknown_format"
    | "damaged_record"
    | "other_game"
    | "record_too_large"
    | "cannot_write"
    | "malformed_json"
    | "too_large"
    | "unknown_type"
    | "invalid_request"
    | "not_found"
    | "method_not_allowed"
    | "bad_origin"
    | "not_signed_in"
    | "wrong_credentials"
    | "wrong_password"
    | "invalid_name"
    | "invalid_password"
    | "name_taken"
    | "registration_off"
    | "guests_off"
    | "chat_off"
    | "account_required"
    | "user_not_found"
    | "game_not_found"
    | "seek_not_found"
    | "own_seek"
    | "opponent_offline"
    | "already_playing"
    | "not_a_player"
    | "game_not_over"
    | "rematch_played"
    | "blocked"
    | "offers_blocked"
    | "banned"
    | "muted"
    | "silenced"
    | "not_moderator"
    | "protected_user"
    | "class_account"
    | "line_not_found"
    | "report_not_found"
    | "report_closed"
    | "already_done"
    | "too_many_reports"
    | "pairing_wait"
    | "invalid_chat"
    | "too_many_blocks"
    | "cannot_follow"
    | "too_many_followed"
    | "no_challenges"
    | "followed_only"
    | "computer_off"
    | "computer_not_ready"
    | "engine_failed"
    | "computer_busy"
    | "no_bots"
    | "too_many_bots"
    | "no_hints"
    | "rated_game_running"
    | "analysis_busy"
    | "analysis_replaced"
    | "puzzle_not_found"
    | "no_puzzle_left"
    | "wrong_line"
    | "move_unsettled"
    | "puzzles_busy"
    | "club_not_found"
    | "invalid_club_name"
    | "not_member"
    | "not_leader"
    | "member_not_found"
    | "already_member"
    | "wrong_club_code"
    | "removed_from_club"
    | "club_full"
    | "last_leader"
    | "cannot_lead"
    | "class_needs_code"
    | "has_pupils"
    | "not_a_pupil"
    | "pupil_account"
    | "class_chat_off"
    | "kept_to_class"
    | "invalid_real_name"
    | "bad_class_list"
    | "ambiguous_class_list"
    | "too_many_clubs"
    | "too_many_pupils"
    | "set_not_found"
    | "not_set_maker"
    | "invalid_set_title"
    | "too_many_sets"
    | "set_full"
    | "empty_set"
    | "entry_not_found"
    | "no_such_puzzles"
    | "puzzle_unfinished"
    | "homework_not_found"
    | "bad_due_date"
    | "too_much_homework"
    | "study_not_found"
    | "chapter_not_found"
    | "not_study_owner"
    | "study_read_only"
    | "invalid_study_name"
    | "too_many_studies"
    | "too_many_chapters"
    | "study_quota"
    | "no_room_for_studies"
    | "chapter_full"
    | "stale_edit"
    | "tournament_not_found"
    | "board_not_found"
    | "not_director"
    | "invalid_tournament_name"
    | "invalid_start_time"
    | "invalid_opening"
    | "rated_for_guests"
    | "too_many_rounds"
    | "too_few_players"
    | "cannot_pair"
    | "invalid_pairing"
    | "repeated_pairing"
    | "invalid_result"
    | "round_running"
    | "own_game_running"
    | "wrong_round"
    | "tournament_started"
    | "tournament_over"
    | "tournament_full"
    | "entry_closed"
    | "already_joined"
    | "not_joined"
    | "wrong_code"
    | "not_invited"
    | "not_eligible"
    | "chat_closed"
    | "no_rematch"
    | "too_many_tournaments"
    | "too_many_seeks"
    | "too_many_games"
    | "too_many_sockets"
    | "too_many_watched"
    | "too_much_work"
    | "too_slow"
    | "rate_limited"
    | "server_busy"
    | "unavailable"
    | "internal_error";
  message: string;
  retry_after: number | null;
  phrases?: Phrase[];
  reason?: string | null;
}
export interface ClubCatalog {
  name_length: Range;
  description_length: Range;
  real_name_length: Range;
  members: Range;
  pupils: Range;
  list_bytes: Range;
}
/**
 * `role` is the asker's. Only members see inside a club that has a code: others get no `leaders`.
 *
 * `rules` are for members only.
 */
export interface ClubView {
  id: string;
  name: string;
  description: string;
  entry: ("open" | "code") | string;
  member_count: number;
  created_at: number;
  role: ("leader" | "member") | string | null;
  leaders: UserView[];
  rules: ClassRules | null;
}
export interface ClassRules {
  pupil_count: number;
  pupils_chat: boolean;
  pupils_kept: boolean;
}
export interface ClubPage {
  next_cursor: string | null;
  items: ClubSummary[];
}
export interface ClubSummary {
  id: string;
  name: string;
  description: string;
  entry: ("open" | "code") | string;
  member_count: number;
  created_at: number;
}
/**
 * `pupil` is null unless a leader made the asker's account, and still looks after it.
 */
export interface OwnClubs {
  items: OwnClub[];
  pupil: OwnClass | null;
}
export interface OwnClub {
  club: ClubSummary;
  role: ("leader" | "member") | string;
}
/**
 * What a pupil's class holds of them, and the rules as they apply to them.
 */
export interface OwnClass {
  club: string;
  real_name: string;
  chat: boolean;
  kept: boolean;
  last_visit: number | null;
}
export interface MemberPage {
  next_cursor: string | null;
  items: MemberView[];
}
export interface MemberView {
  id: number;
  name: string;
  guest: boolean;
  computer_level: number | null;
  engine: string | null;
  bot: boolean;
  role: ("leader" | "member") | string;
  pupil: boolean;
  online: boolean;
  joined_at: number;
}
export interface ClubUsers {
  items: UserView[];
}
/**
 * Games between two members. The first page also has those that are `playing` now.
 */
export interface ClubGames {
  next_cursor: string | null;
  items: GameSummary[];
  playing: GameSummary[];
}
/**
 * Members who were in already, had withdrawn, were taken out or may not play are `skipped`.
 */
export interface ClubEntries {
  tournament: TournamentSummary;
  entered: number;
  invited: number;
  skipped: number;
}
/**
 * How a class list was read. It makes accounts only if there are no `problems`.
 *
 * `header` is the row that names the columns. A problem's `values` have its `row`, if it is about one.
 */
export interface ListPreview {
  encoding: string | null;
  separator: ("comma" | "semicolon" | "tab") | string | null;
  header: number | null;
  items: ListRow[];
  problems: Phrase[];
}
/**
 * `row` counts from 1, as a spreadsheet does. `name` is empty if one is to be made up.
 */
export interface ListRow {
  row: number;
  name: string;
  real_name: string;
}
export interface Slips {
  items: Slip[];
}
/**
 * `password` is shown only this once.
 */
export interface Slip {
  name: string;
  password: string;
  real_name: string;
}
export interface Pupils {
  items: PupilView[];
}
/**
 * `results` are against people, rated or not. `last_visit` is null until the first.
 */
export interface PupilView {
  id: number;
  name: string;
  guest: boolean;
  computer_level: number | null;
  engine: string | null;
  bot: boolean;
  real_name: string;
  chat: boolean;
  online: boolean;
  created_at: number;
  last_visit: number | null;
  results: Results;
  against_computer: Results;
  ratings: {
    [k: string]: PupilRating;
  };
}
/**
 * `history` has an instant and a rating for each of up to 30 of the rated games, oldest first.
 */
export interface PupilRating {
  rating: number;
  provisional: boolean;
  history: [number, number][];
}
/**
 * `open` counts all the open reports.
 */
export interface ReportPage {
  next_cursor: string | null;
  items: ReportView[];
  open: number;
}
/**
 * Everybody's complaints about one thing. `name` is what the `accused` was called at the time.
 *
 * `lines` are copies of the reported `line` and its neighbors, and `line_in_chat` is whether the chat still
 * has it. A report of a game may accuse nobody. `outcome` is the act that closed it.
 */
export interface ReportView {
  id: number;
  kind: ("line" | "name" | "game") | string;
  created_at: number;
  name: string | null;
  accused: Conduct | null;
  place: PlaceView | null;
  line: number | null;
  line_in_chat: boolean;
  lines: ChatLine[];
  game: GameSummary | null;
  complaints: Complaint[];
  outcome: AuditEntry | null;
}
/**
 * A user as moderators see one. `sanctions` are the latest acts on them, newest first, without silences.
 *
 * A moderator cannot act on somebody who is `protected`: a moderator, a moderator's bot, or the computer.
 */
export interface Conduct {
  user: UserView;
  role: string;
  protected: boolean;
  deleted: boolean;
  banned: boolean;
  muted: boolean;
  muted_until: number | null;
  created_at: number;
  owner: UserView | null;
  bots: UserView[];
  sanctions: AuditEntry[];
}
/**
 * Names are as they were at the time. An operator has no `actor_id`, and on SQLite no `actor` either.
 *
 * `detail` is the new name of a `rename` and the new role of a `role`. Of a mute or a ban it names the guest
 * or the bot's owner from whom it was passed on. `until` ends a mute or a silence.
 */
export interface AuditEntry {
  id: number;
  at: number;
  via: ("page" | "sql" | "shell") | string;
  actor_id: number | null;
  actor: string | null;
  act:
    | (
        | "warn"
        | "mute"
        | "unmute"
        | "rename"
        | "ban"
        | "unban"
        | "void"
        | "reset_password"
        | "remove_line"
        | "dismiss"
        | "silence"
        | "unsilence"
        | "remove_set"
        | "remove_study"
        | "abort"
        | "role"
        | "evidence"
      )
    | string;
  user_id: number | null;
  user: string | null;
  place: PlaceView | null;
  detail: string | null;
  reason: string;
  until: number | null;
  report: number | null;
}
/**
 * One person's word in a report.
 */
export interface Complaint {
  by: UserView;
  reason: ("abuse" | "spam" | "cheating" | "unsporting" | "other") | string;
  note: string;
  at: number;
}
/**
 * `password` comes of `reset_password`, and is shown only this once.
 */
export interface ActDone {
  entry: AuditEntry;
  password: string | null;
}
export interface AuditPage {
  next_cursor: string | null;
  items: AuditEntry[];
}
export interface Silences {
  items: SilenceView[];
}
export interface SilenceView {
  user: UserView;
  until: number;
}
/**
 * `items` are those that the user has not acknowledged, oldest first. The rest is what holds now.
 */
export interface Notices {
  items: UserNotice[];
  chat_bans: ChatBan[];
  role: string;
}
/**
 * The most pressing item is first. `more_challenges` wait behind those that are listed.
 *
 * `at` is the server's time. At `changes_at` time alone changes the inbox, and no push says so.
 */
export interface Inbox {
  items: InboxItem[];
  more_challenges: number;
  at: number;
  changes_at: number | null;
}
/**
 * `at` is when it came. `due` is a turn's deadline, a round's start, or when homework is due.
 *
 * Of the other fields, the one that suits the `kind` is set. A `game` is without its moves and set-up.
 */
export interface InboxItem {
  id: string;
  kind:
    | (
        | "challenge"
        | "turn"
        | "time_low"
        | "draw_offer"
        | "undo_offer"
        | "result"
        | "round"
        | "first_moves"
        | "homework"
        | "notice"
        | "seek_closed"
      )
    | string;
  at: number;
  due: number | null;
  challenge: SeekView | null;
  game: GameSummary | null;
  tournament: TournamentSummary | null;
  notice: UserNotice | null;
  closed: UnacceptedSeek | null;
}
/**
 * A seek of the user's that closed without a game. `reason` and `cause` are as in `seek_closed`.
 */
export interface UnacceptedSeek {
  kind: ("anyone" | "user" | "link" | "rematch") | string;
  opponent: UserView | null;
  reason: ("accepted" | "declined" | "canceled" | "expired") | string;
  cause: string | null;
  settings: SettingsOutput | null;
}
/**
 * `report` is the latest that was asked for. `available` is false while the computer is off.
 */
export interface Evidence {
  user: UserView;
  tournament_name: string | null;
  available: boolean;
  minimums: EvidenceMinimums;
  report: EvidenceReport | null;
  caution: string;
}
/**
 * A measure is compared only with this many of the player's games and moves, and this many peers.
 */
export interface EvidenceMinimums {
  games: number;
  moves: number;
  peers: number;
}
/**
 * `done` of `total` games have been measured, the peers' included. `comparisons` come when all have.
 *
 * `ahead` counts the requests that are served before this one. Peers were rated within `peer_ratings`.
 * `rule` and `peer_ratings` are null if the player has no games to measure.
 */
export interface EvidenceReport {
  status: "working" | "done";
  asked_at: number;
  ahead: number;
  done: number;
  total: number;
  rule: Rule | null;
  peer_ratings: [number, number] | null;
  comparisons: MeasureComparison[];
  games: MeasuredGame[];
}
/**
 * `games` and `peer_count` are those with a move that counts. `usual` is null if either has too few.
 */
export interface MeasureComparison {
  measure: "agreement" | "loss" | "time_spread";
  finding: "too_few_moves" | "too_few_peers" | "usual" | "more_like_an_engine" | "less_like_an_engine";
  player: Reading;
  games: number;
  peers: Reading;
  peer_count: number;
  usual: [number, number] | null;
}
/**
 * The mean over the `moves` that a measure counts, or null if there are none.
 */
export interface Reading {
  value: number | null;
  moves: number;
}
/**
 * `readings` is null for a game that is still waiting, or that could not be reviewed.
 */
export interface MeasuredGame {
  game: GameSummary;
  readings: {
    [k: string]: Reading;
  } | null;
}
/**
 * Points are in the asker's orientation. `games` is one page, newest first, of `total`.
 *
 * `black`, `draws` and `white` are the results of all those, including any that ended in the position.
 * `partial` says that the player has more games than a search looks at, so the oldest were left out.
 */
export interface Explored {
  opening_name: string | null;
  moves: ExplorerMove[];
  total: number;
  black: number;
  draws: number;
  white: number;
  games: ExplorerGame[];
  next_cursor: string | null;
  partial: boolean;
}
/**
 * `black` and `white` are their wins. `mirrors` are the same move in a symmetric position.
 */
export interface ExplorerMove {
  point: string | "pass";
  mirrors: (string | "pass")[];
  games: number;
  black: number;
  draws: number;
  white: number;
}
/**
 * A game played here has an `id`. One from a `collection` has a number, `imported`.
 *
 * It reached the position after `ply` moves, and `next` was played, which is null if it ended there.
 * `date` is like 2024-05-31, or as much of that as a record gives.
 */
export interface ExplorerGame {
  id: string | null;
  imported: number | null;
  collection: string | null;
  event: string;
  rule: Rule;
  black: ExplorerPlayer;
  white: ExplorerPlayer;
  winner: "black" | "white" | "draw";
  date: string;
  opening_name: string | null;
  ply: number;
  next: string | "pass" | null;
}
/**
 * `id` is a user's, and null in an imported game.
 */
export interface ExplorerPlayer {
  id: number | null;
  name: string;
  rating: number | null;
}
export interface PlayerStatuses {
  items: PlayerStatus[];
}
/**
 * A player as the asker sees them now. `game` is the id of the game on the clock that they are playing.
 *
 * `challenge_refusal` is the error code with which their setting would refuse the asker's challenge.
 */
export interface PlayerStatus {
  user: UserView;
  followed: boolean;
  online: boolean;
  game: string | null;
  challenge_refusal: string | null;
}
/**
 * `more` says that more names start that way.
 */
export interface FoundPlayers {
  items: PlayerStatus[];
  more: boolean;
}
/**
 * `followed` means the players whom this user follows.
 */
export interface ChallengeSettings {
  accept_from: "everyone" | "followed" | "nobody";
}
/**
 * `day` is a date in UTC, like `2026-03-14`.
 */
export interface DailyPuzzle {
  id: string;
  position: PuzzlePosition;
  goal: Goal;
  rating: number;
  source: string;
  rated: boolean;
  forbidden: string[];
  themes: string[];
  progress: PuzzleProgress;
  game: string | null;
  day: string;
}
export interface PuzzlePosition {
  rule: Rule;
  size: number;
  setup: SetupOutput;
}
/**
 * One user's past with one puzzle. A try ends in a wrong move or in the solution.
 *
 * `tries`, `hinted` and `revealed` (the solution was shown) stop changing once it is `solved`.
 * `rating_change` is what the first attempt did to the user's rating, if it was rated and has ended.
 */
export interface PuzzleProgress {
  tries: number;
  solved: boolean;
  hinted: boolean;
  revealed: boolean;
  rating_change: number | null;
}
export interface LessonPuzzles {
  items: PuzzleView[];
}
/**
 * The side to move is the solver's. `forbidden` lists the points that it may not play.
 *
 * `source` is `stock`, `game`, `lesson` or `set`. `rated` says that the attempt now beginning is rated.
 * `themes` is empty until the puzzle is solved or revealed, apart from a theme that the user asked for.
 * `game` is the user's own game in which they missed this win.
 */
export interface PuzzleView {
  id: string;
  position: PuzzlePosition;
  goal: Goal;
  rating: number;
  source: string;
  rated: boolean;
  forbidden: string[];
  themes: string[];
  progress: PuzzleProgress;
  game: string | null;
}
/**
 * With `continue` come the `reply` and the points `forbidden` after it.
 *
 * With `failed` comes a `fault`, and perhaps the opponent's `refutation`. A five has its `winning_line`.
 */
export interface AttemptResult {
  progress: PuzzleProgress;
  solver: PuzzleRating;
  themes: string[];
  status: "continue" | "solved" | "failed";
  reply: string | null;
  forbidden: string[];
  fault: string | null;
  refutation: string | null;
  winning_line: string[];
}
/**
 * `streak` counts the latest rated puzzles that were solved at the first attempt.
 */
export interface PuzzleRating {
  rating: number;
  deviation: number;
  provisional: boolean;
  streak: number;
  best_streak: number;
}
/**
 * `point` is a sound next move.
 */
export interface PuzzleHint {
  progress: PuzzleProgress;
  solver: PuzzleRating;
  themes: string[];
  point: string;
}
/**
 * `moves` is a whole line from the puzzle's position, which begins with the moves that were sent.
 */
export interface PuzzleSolution {
  progress: PuzzleProgress;
  solver: PuzzleRating;
  themes: string[];
  moves: string[];
  winning_line: string[];
}
/**
 * `tried` and `solved` count rated first attempts. `rating_change` is over `recent`, newest first.
 *
 * `has_tried_any` also counts unrated puzzles, and attempts that have not ended.
 */
export interface PuzzleRecord {
  rating: number;
  deviation: number;
  provisional: boolean;
  streak: number;
  best_streak: number;
  has_tried_any: boolean;
  tried: number;
  solved: number;
  rating_change: number;
  recent: RecentPuzzle[];
  goals: PuzzleStrength[];
  themes: PuzzleStrength[];
}
/**
 * `solved` is about the first attempt. `rating` is the puzzle's, and `rating_after` the user's.
 */
export interface RecentPuzzle {
  id: string;
  rule: Rule;
  goal: Goal;
  rating: number;
  solved: boolean;
  rating_change: number;
  rating_after: number;
  at: number;
}
/**
 * The rated first attempts at one theme or goal. `performance` is the rating that they suggest.
 */
export interface PuzzleStrength {
  id: string;
  tried: number;
  solved: number;
  performance: number;
}
/**
 * `waiting` counts the user's games that are about to be searched for missed wins.
 */
export interface MistakePage {
  next_cursor: string | null;
  items: Mistake[];
  unsolved: number;
  waiting: number;
}
/**
 * The user missed this win at move `move` of `game`, which ended `at` that time.
 */
export interface Mistake {
  puzzle: PuzzleView;
  game: string;
  move: number;
  opponent: string;
  at: number;
}
export interface SetCatalog {
  title_length: Range;
  description_length: Range;
  name_length: Range;
  comment_length: Range;
  entries: Range;
  sets: Range;
  stones: Range;
  due_days: Range;
}
/**
 * The one that was changed last comes first.
 */
export interface SetList {
  items: SetSummary[];
}
/**
 * `count` is of its sound puzzles.
 */
export interface SetSummary {
  id: string;
  title: string;
  count: number;
  updated_at: number;
}
export interface SetView {
  id: string;
  title: string;
  count: number;
  updated_at: number;
  description: string;
  maker: UserView;
  puzzles: SetPuzzle[];
}
/**
 * A `comment` may give the answer away, so it is empty until the puzzle is solved or revealed.
 */
export interface SetPuzzle {
  name: string;
  comment: string;
  puzzle: PuzzleView;
}
export interface SetEntries {
  items: SetEntry[];
}
/**
 * What a set's maker sees: a `puzzle`, or a position with a `flaw`, or with neither one being checked.
 *
 * `number` is its place in the file that it came from, and `phrases` say why it was `unreadable`. With
 * `side_guessed`, the file did not say who is to move. One that was not `drawn` is the site's, and fixed.
 */
export interface SetEntry {
  id: number;
  name: string;
  comment: string;
  position: PuzzlePosition | null;
  goal: Goal | null;
  puzzle: string | null;
  rating: number | null;
  flaw:
    | (
        | "game_over"
        | "no_win"
        | "no_threat"
        | "no_defense"
        | "several_defenses"
        | "can_win"
        | "unsettled"
        | "no_goal"
        | "unreadable"
        | "empty"
        | "too_many_stones"
        | "unsupported_rule"
        | "duplicate"
        | "rated_game_running"
      )
    | string
    | null;
  phrases: Phrase[];
  number: number | null;
  side_guessed: boolean;
  drawn: boolean;
}
/**
 * `entries` are the ids of the new ones. `left_out` counts the positions of a file that did not fit.
 */
export interface SetAddition {
  entries: number[];
  left_out: number;
}
export interface HomeworkList {
  next_cursor: string | null;
  items: HomeworkSummary[];
}
/**
 * `solved` is the asker's number, of `count`.
 */
export interface HomeworkSummary {
  id: string;
  club: string;
  club_name: string;
  title: string;
  assigned_at: number;
  due: number;
  count: number;
  solved: number;
}
/**
 * Only leaders are told its `set`, while that exists, and whether it is `outdated` by changes there.
 */
export interface HomeworkView {
  id: string;
  club: string;
  club_name: string;
  title: string;
  assigned_at: number;
  due: number;
  count: number;
  solved: number;
  description: string;
  set: string | null;
  outdated: boolean;
  puzzles: SetPuzzle[];
}
/**
 * The members who are no leaders, in order of their ids. `puzzles` are ids, in the order of `work`.
 */
export interface HomeworkTable {
  next_cursor: string | null;
  due: number;
  puzzles: string[];
  items: HomeworkRow[];
}
/**
 * `work` has an item for each puzzle, null if it is not begun. Only a pupil has a `real_name`.
 */
export interface HomeworkRow {
  user: UserView;
  real_name: string;
  work: (HomeworkWork | null)[];
}
/**
 * What one member has done with one puzzle, up to solving it. `tries` includes the one that did.
 */
export interface HomeworkWork {
  tries: number;
  solved_at: number | null;
  hinted: boolean;
  revealed: boolean;
}
/**
 * `chapters` are the ids of the new ones. `notes` say what was assumed or dropped in reading the file.
 */
export interface StudyImported {
  study: StudyView;
  chapters: string[];
  notes: NoteOutput[];
}
/**
 * `version` grows with each change to what is here, but not with edits inside a chapter.
 */
export interface StudyView {
  id: string;
  name: string;
  owner: UserView;
  sharing: ("private" | "link" | "club") | string;
  club: string | null;
  club_name: string | null;
  chapter_count: number;
  bytes: number;
  updated_at: number;
  version: number;
  description: string;
  editors: ("owner" | "leaders" | "members") | string;
  may_edit: boolean;
  chapters: ChapterSummary[];
}
/**
 * `version` grows with each edit of its tree.
 */
export interface ChapterSummary {
  id: string;
  name: string;
  rule: Rule;
  size: number;
  opening: Opening;
  version: number;
  bytes: number;
}
/**
 * Something that was assumed, dropped or not supported when a file was read.
 *
 * `phrases` are the English `message` as keys and values, for translation.
 */
export interface NoteOutput {
  code:
    | "size_assumed"
    | "unsupported_rule"
    | "may_be_go"
    | "last_move_dropped"
    | "variation_cut"
    | "text_skipped"
    | "lines_joined"
    | "result_doubtful"
    | "option_ignored";
  message: string;
  phrases: Phrase[];
}
export interface StudyImports {
  items: StudyImport[];
}
/**
 * An import that is under way. `done` is the share of its `stage` that is, from 0 to 1.
 */
export interface StudyImport {
  name: string;
  stage: ("waiting" | "reading" | "storing") | string;
  done: number;
}
export interface StudyCatalog {
  name_length: Range;
  description_length: Range;
  comment_length: Range;
  label_length: Range;
  studies: Range;
  chapters: Range;
  undo: Range;
  file_bytes: Range;
}
/**
 * The asker's own, and what others share with the asker's clubs. The last changed come first.
 */
export interface StudyList {
  items: StudySummary[];
  shared: StudySummary[];
  quota: StudyQuota;
}
/**
 * `club` is set while it is shared with one. `bytes` count toward its owner's quota.
 */
export interface StudySummary {
  id: string;
  name: string;
  owner: UserView;
  sharing: ("private" | "link" | "club") | string;
  club: string | null;
  club_name: string | null;
  chapter_count: number;
  bytes: number;
  updated_at: number;
}
/**
 * In bytes.
 */
export interface StudyQuota {
  used: number;
  limit: number;
}
/**
 * How an edit of a tree is refused with `stale_edit`.
 */
export interface StaleEditBody {
  error: ErrorDetail;
  now: ChapterView;
}
/**
 * One position of a chapter, and the line through it.
 *
 * `line` starts with the root, whose step is empty, and `line[depth]` is the position. That is short of what
 * was asked for if the rest is not in the chapter. With `goes_on`, the line is longer than what was sent.
 * `undo` and `redo` name the `op` that each would act on.
 */
export interface ChapterView {
  chapter: string;
  version: number;
  symmetry: number;
  line: LineStep[];
  depth: number;
  goes_on: boolean;
  setup: SetupOutput;
  comment: string;
  labels: StudyLabel[];
  marks: StudyMark[];
  continuations: Continuation[];
  transpositions: Transposition[];
  undo: string | null;
  redo: string | null;
}
/**
 * A node, as in a record. `alternatives` are the first few others at its fork, of `fork` in all.
 *
 * `place` is its own among them, from 0.
 */
export interface LineStep {
  step: string;
  color: Color | null;
  point: string | null;
  commented: boolean;
  black: string[];
  white: string[];
  cleared: string[];
  to_move: Color | null;
  choices: StudyChoice[];
  alternatives: StudyMove[];
  fork: number;
  place: number;
}
/**
 * A decision in an opening, as in a record.
 */
export interface StudyChoice {
  seat: 0 | 1;
  color: Color | null;
  count: number | null;
  points: string[];
}
/**
 * `step` is what a path calls it. With no `color` it is no move, and with no `point` a pass.
 */
export interface StudyMove {
  step: string;
  color: Color | null;
  point: string | null;
  commented: boolean;
}
export interface StudyLabel {
  point: string;
  text: string;
}
export interface StudyMark {
  point: string;
  shape: ("triangle" | "circle" | "square" | "cross") | string;
}
/**
 * `twins` are its mirror images on this board. One that is `transposed` was entered by another order.
 */
export interface Continuation {
  step: string;
  color: Color | null;
  point: string | null;
  commented: boolean;
  twins: string[];
  transposed: boolean;
}
/**
 * Another way to the position, with its comment if that differs from the one shown.
 */
export interface Transposition {
  path: string[];
  symmetry: number;
  comment: string;
}
/**
 * One place for each chapter that has the position. Unless `complete`, a limit ended the search.
 */
export interface StudyPlaces {
  items: StudyPlace[];
  complete: boolean;
}
/**
 * `path` and `symmetry` show the position just as the asker has it.
 */
export interface StudyPlace {
  study: string;
  study_name: string;
  chapter: string;
  chapter_name: string;
  path: string[];
  symmetry: number;
  comment: string;
  continuations: StudyMove[];
}
/**
 * Moves that are not a position's continuations, and yet give one that the chapter has.
 *
 * Unless `complete`, a limit ended the search.
 */
export interface TransposingMoves {
  items: TransposingMove[];
  complete: boolean;
}
/**
 * `path` and `symmetry` are the chapter's own way to the position that the move gives.
 */
export interface TransposingMove {
  step: string;
  color: Color | null;
  point: string | null;
  commented: boolean;
  twins: string[];
  path: string[];
  symmetry: number;
}
/**
 * `openings` are the 26 named ones, on a 15x15 board. `computer_levels` is empty if that is off.
 *
 * `slow_players` is the largest field of a slow round robin, with one cycle and with two.
 */
export interface TournamentCatalog {
  formats: FormatEntry[];
  tiebreaks: string[];
  openings: PrescribedOpening[];
  computer_levels: number[];
  pause: Range;
  wait: Range;
  helpers: Range;
  name_length: Range;
  description_length: Range;
  message_length: Range;
  slow_players: [number, number] | null;
}
/**
 * `tiebreaks` is the default order. A round robin's `rounds` follow from its players.
 */
export interface FormatEntry {
  id: string;
  players: Range;
  rounds: Range | null;
  tiebreaks: string[];
}
export interface TournamentPage {
  next_cursor: string | null;
  items: TournamentSummary[];
}
/**
 * `at` is the server's time, for a countdown.
 */
export interface OwnTournaments {
  items: OwnTournament[];
  at: number;
}
/**
 * `status` is null for a director who has not entered.
 */
export interface OwnTournament {
  tournament: TournamentSummary;
  status: ("invited" | "active" | "paused" | "withdrawn" | "removed") | string | null;
  directs: boolean;
}
export interface PlacingPage {
  next_cursor: string | null;
  items: Placing[];
}
export interface Placing {
  tournament: TournamentSummary;
  rank: number;
  score: number;
}
export interface RoundView {
  round: number;
  opening: PrescribedOpening | null;
  items: BoardView[];
}
export interface Crosstable {
  next_cursor: string | null;
  items: CrosstableRow[];
}
/**
 * `cells` has one item for each round so far, which is null where the player was not paired.
 */
export interface CrosstableRow {
  id: number;
  name: string;
  guest: boolean;
  computer_level: number | null;
  engine: string | null;
  bot: boolean;
  rating: number | null;
  seed: number;
  status: ("invited" | "active" | "paused" | "withdrawn" | "removed") | string;
  rank: number;
  score: number;
  tiebreaks: {
    [k: string]: number;
  };
  cells: (CrosstableCell | null)[];
}
/**
 * `opponent` is a user's id, and null for a bye. `score` is null while the game runs.
 */
export interface CrosstableCell {
  board: number;
  opponent: number | null;
  computer_level: number | null;
  seat: 0 | 1;
  score: number | null;
  outcome: ("played" | "forfeit" | "bye" | "void") | string | null;
  game: string | null;
}
export interface LogPage {
  next_cursor: string | null;
  items: LogEntry[];
}
export interface EntryCode {
  code: string;
}
export interface RestForms {
  new_club: NewClub;
  club_changes: ClubChanges;
  club_closing: ClubClosing;
  pupil_changes: PupilChanges;
  list_options: ListOptions;
  new_report: NewReport;
  act: Act;
  new_silence: NewSilence;
  explorer_query: ExplorerQuery;
  puzzle_query: PuzzleQuery;
  set_changes: SetChanges;
  stock_pick: StockPick;
  entry_changes: SetEntryChanges;
  homework_changes: HomeworkChanges;
  new_study: NewStudy;
  study_changes: StudyChanges;
  new_chapter: NewChapter;
  chapter_changes: ChapterChanges;
  chapter_path: ChapterPath;
  study_edit: PlayEdit | CommentEdit | LabelEdit | MarkEdit | PromoteEdit | ReorderEdit | VersionedEdit;
  study_search: StudySearch;
  new_tournament: NewTournament;
  tournament_changes: TournamentChanges;
  fixed_boards: FixedBoards;
  board_result: BoardResult;
}
/**
 * A new club needs only a name. `ClubChanges` explains the rest.
 */
export interface NewClub {
  name: string;
  description?: string;
  entry?: "open" | "code";
  pupils_chat?: boolean;
  pupils_kept?: boolean;
}
/**
 * What is left out stays as it is, or in a new club has its default.
 *
 * Without `pupils_chat` the pupils neither write nor read any chat. With `pupils_kept` they play only the
 * club's members and the computer.
 */
export interface ClubChanges {
  name?: string;
  description?: string;
  entry?: "open" | "code";
  pupils_chat?: boolean;
  pupils_kept?: boolean;
}
/**
 * A class closes only if `pupils` says what becomes of their accounts.
 */
export interface ClubClosing {
  pupils?: ("release" | "delete") | null;
}
/**
 * What is left out stays as it is. `chat` counts only while the class's `pupils_chat` is on.
 */
export interface PupilChanges {
  real_name?: string;
  chat?: boolean;
}
/**
 * For a class list that could be read two ways. With the `columns` "real_name", names are made up.
 */
export interface ListOptions {
  columns?: ("name" | "name,real_name" | "real_name,name" | "real_name") | null;
  separator?: ("comma" | "semicolon" | "tab") | null;
  encoding?: string | null;
}
/**
 * A `line` is named by its id and the kind of `place` where it was said, and a `name` by itself.
 *
 * A `game` is named by its id. `name` then says which player is meant: by default the reporter's opponent.
 */
export interface NewReport {
  kind: "line" | "name" | "game";
  reason: "abuse" | "spam" | "cheating" | "unsporting" | "other";
  note?: string;
  place?: ("game" | "tournament" | "club") | null;
  line?: number | null;
  name?: string | null;
  game?: string | null;
}
/**
 * `user` is an id. `void` takes a `game` instead, and `dismiss` and `remove_line` only a `report`.
 *
 * A `report` is closed by the act, which does nothing if somebody has closed it already. Only `remove_line`
 * leaves it as it is, open or closed. The person reads the `reason`. A mute with no `minutes` lasts until
 * it is lifted. A rename with no `name` makes one up.
 */
export interface Act {
  act: "warn" | "mute" | "unmute" | "rename" | "ban" | "unban" | "void" | "reset_password" | "remove_line" | "dismiss";
  reason?: string;
  user?: number | null;
  game?: string | null;
  report?: number | null;
  minutes?: number | null;
  name?: string | null;
}
export interface NewSilence {
  minutes?: number;
  reason?: string;
}
/**
 * A position, and which games to count: those under its rule, unless `rules` names others.
 *
 * `min_rating` is the least mean of the two players' ratings. `since` and `until` are a year or a month,
 * like 2024 or 2024-05, and are included. `color` is the one that `player` had.
 */
export interface ExplorerQuery {
  rule?: Rule;
  size?: number;
  setup?: SetupInput;
  rules?: Rule[];
  min_rating?: 0 | 1400 | 1600 | 1800 | 2000 | 2200 | 2400;
  since?: string | null;
  until?: string | null;
  player?: string | null;
  color?: Color | null;
  cursor?: string | null;
  limit?: number;
}
/**
 * `difficulty` is added to the user's rating. `mistakes` asks for a win that they missed in a game.
 */
export interface PuzzleQuery {
  rule?: Rule | null;
  goal?: Goal | null;
  theme?: Theme | null;
  difficulty?: number;
  mistakes?: boolean;
}
/**
 * What is left out stays. `order` is entries' ids: those come first, and the others keep their order.
 */
export interface SetChanges {
  title?: string;
  description?: string;
  /**
   * @maxItems 100
   */
  order?: number[];
}
/**
 * Up to `count` puzzles of the stock that the set does not have, drawn by lot and added easiest first.
 */
export interface StockPick {
  count?: number;
  rule?: Rule | null;
  goal?: Goal | null;
  theme?: Theme | null;
  min_rating?: number;
  max_rating?: number;
}
/**
 * What is left out stays. With a `goal` (null for any), a `rule` or `to_move`, it is checked again.
 */
export interface SetEntryChanges {
  name?: string;
  comment?: string;
  goal?: Goal | null;
  rule?: Rule;
  to_move?: Color;
}
/**
 * With `update`, the title, the description and the puzzles are copied from the set again.
 */
export interface HomeworkChanges {
  due?: number | null;
  update?: boolean;
}
export interface NewStudy {
  name: string;
  description?: string;
}
/**
 * What is left out stays. `order` is chapters' ids: those come first, and the others keep their order.
 *
 * With a `version` that is no longer the study's, nothing changes.
 */
export interface StudyChanges {
  version?: number | null;
  name?: string;
  description?: string;
  sharing?: "private" | "link" | "club";
  club?: string | null;
  editors?: "owner" | "leaders" | "members";
  /**
   * @maxItems 200
   */
  order?: string[];
}
/**
 * A copy of a `game` played here, or else `position`, whose moves become the main line.
 */
export interface NewChapter {
  name?: string;
  position?: Position;
  opening?: Opening;
  game?: string | null;
}
/**
 * What is left out stays. `version` is the study's.
 */
export interface ChapterChanges {
  version?: number | null;
  name?: string;
  rule?: Rule;
  opening?: Opening;
}
/**
 * The position after `depth` steps of `path`, or after all. The rest is the line to show ahead of it.
 *
 * `symmetry` turns the whole chapter. It is 0 unless a search gave another.
 */
export interface ChapterPath {
  /**
   * @maxItems 2000
   */
  path?: string[];
  depth?: number | null;
  symmetry?: number;
}
/**
 * Plays `moves` from the position. Those that the chapter knows, in any mirror image, add nothing.
 */
export interface PlayEdit {
  /**
   * @maxItems 2000
   */
  path?: string[];
  depth?: number | null;
  symmetry?: number;
  id?: string | null;
  op: "play";
  /**
   * @minItems 1
   * @maxItems 250
   */
  moves: [string, ...string[]];
}
/**
 * `was` is the comment that was shown. With `continues`, one undo takes back the last one too.
 */
export interface CommentEdit {
  /**
   * @maxItems 2000
   */
  path?: string[];
  depth?: number | null;
  symmetry?: number;
  id?: string | null;
  op: "comment";
  text: string;
  was: string;
  continues?: boolean;
}
/**
 * An empty text is no label.
 */
export interface LabelEdit {
  /**
   * @maxItems 2000
   */
  path?: string[];
  depth?: number | null;
  symmetry?: number;
  id?: string | null;
  op: "label";
  point: string;
  text: string;
  was: string;
}
export interface MarkEdit {
  /**
   * @maxItems 2000
   */
  path?: string[];
  depth?: number | null;
  symmetry?: number;
  id?: string | null;
  op: "mark";
  point: string;
  shape: ("triangle" | "circle" | "square" | "cross") | null;
  was: ("triangle" | "circle" | "square" | "cross") | null;
}
/**
 * The way to the position becomes the main line.
 */
export interface PromoteEdit {
  /**
   * @maxItems 2000
   */
  path?: string[];
  depth?: number | null;
  symmetry?: number;
  id?: string | null;
  op: "promote";
}
/**
 * These continuations of the position come first, and the others keep their order.
 */
export interface ReorderEdit {
  /**
   * @maxItems 2000
   */
  path?: string[];
  depth?: number | null;
  symmetry?: number;
  id?: string | null;
  op: "reorder";
  /**
   * @maxItems 700
   */
  steps: string[];
}
/**
 * `delete` removes the step to the position, and all after it. `version` is the chapter's, as shown.
 */
export interface VersionedEdit {
  /**
   * @maxItems 2000
   */
  path?: string[];
  depth?: number | null;
  symmetry?: number;
  id?: string | null;
  op: "delete" | "undo" | "redo";
  version: number;
}
/**
 * In one `study`, or else in all of the asker's own. The position's rule does not matter.
 */
export interface StudySearch {
  position: Position;
  study?: string | null;
}
/**
 * A new tournament needs only a name. `TournamentChanges` explains the rest.
 */
export interface NewTournament {
  name: string;
  description?: string;
  format?: "swiss" | "round_robin";
  settings?: SettingsInput;
  rounds?: number | null;
  cycles?: (1 | 2) | null;
  starts_at?: number | null;
  pause?: number | null;
  wait?: number;
  entry?: "open" | "code" | "list";
  /**
   * @maxItems 512
   */
  invited?: string[];
  players?: "people" | "bots" | "both";
  guests?: boolean | null;
  late_entry?: boolean;
  /**
   * @maxItems 10
   */
  helpers?:
    | []
    | [string]
    | [string, string]
    | [string, string, string]
    | [string, string, string, string]
    | [string, string, string, string, string]
    | [string, string, string, string, string, string]
    | [string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string, string];
  /**
   * @maxItems 64
   */
  openings?: string[];
  tiebreaks?:
    | []
    | [string]
    | [string, string]
    | [string, string, string]
    | [string, string, string, string]
    | [string, string, string, string, string]
    | [string, string, string, string, string, string]
    | [string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string, string]
    | null;
  undo?: boolean;
  computer?: boolean;
  computer_level?: number | null;
  over_the_board?: boolean;
  chat?: boolean;
  club?: string | null;
}
/**
 * What is left out stays as it is, or in a new tournament has its default.
 *
 * A Swiss has 5 `rounds` by default. In a round robin the field decides them, and 1 or 2 mean `cycles`.
 * Without a `pause` the director starts each round. A player has `wait` seconds for their first move.
 * Each of `openings` is a code such as "D4", or moves such as "h8 h9 i9". The rounds take them in turn.
 * With `computer` the odd player meets the computer, at `computer_level` or else near their rating.
 * `over_the_board` starts no games, and the director enters every result. `invited` is the entry list.
 * `guests` is by default whether the games are casual, and `tiebreaks` the catalog's order for the format.
 * Only members enter the tournament of a `club`, which one of its leaders makes. That cannot be changed.
 * With days a move it is slow: a round robin whose rounds all start at once, without `pause` or `wait`.
 */
export interface TournamentChanges {
  name?: string;
  description?: string;
  format?: "swiss" | "round_robin";
  settings?: SettingsInput;
  rounds?: number | null;
  cycles?: (1 | 2) | null;
  starts_at?: number | null;
  pause?: number | null;
  wait?: number;
  entry?: "open" | "code" | "list";
  /**
   * @maxItems 512
   */
  invited?: string[];
  players?: "people" | "bots" | "both";
  guests?: boolean | null;
  late_entry?: boolean;
  /**
   * @maxItems 10
   */
  helpers?:
    | []
    | [string]
    | [string, string]
    | [string, string, string]
    | [string, string, string, string]
    | [string, string, string, string, string]
    | [string, string, string, string, string, string]
    | [string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string, string];
  /**
   * @maxItems 64
   */
  openings?: string[];
  tiebreaks?:
    | []
    | [string]
    | [string, string]
    | [string, string, string]
    | [string, string, string, string]
    | [string, string, string, string, string]
    | [string, string, string, string, string, string]
    | [string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string, string]
    | null;
  undo?: boolean;
  computer?: boolean;
  computer_level?: number | null;
  over_the_board?: boolean;
  chat?: boolean;
  club?: string | null;
}
/**
 * The server pairs whoever is on none of these. `force` allows a repeat or a second bye in a Swiss.
 */
export interface FixedBoards {
  round: number;
  /**
   * @maxItems 256
   */
  boards: FixedBoard[];
  force?: boolean;
}
/**
 * Names in seat order. With no second player it is the bye, or the game against the computer.
 */
export interface FixedBoard {
  /**
   * @minItems 2
   * @maxItems 2
   */
  players: [string, string | null];
  over_the_board?: boolean;
}
/**
 * In seat order. A `forfeit` was not played, which matters to tie-breaks and to later pairings.
 */
export interface BoardResult {
  /**
   * @minItems 2
   * @maxItems 2
   */
  scores: [number, number];
  forfeit?: boolean;
}
