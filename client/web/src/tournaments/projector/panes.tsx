import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { TournamentView } from "../../protocol.generated";
import { useTicks } from "../../ui/fresh";
import { QrCode } from "../../ui/QrCode";
import { LocalAddressWarning } from "../../ui/ShareLink";
import { BoardsTable } from "../BoardsTable";
import { currentBoards } from "../changes";
import { useEntryLink } from "../entryLink";
import { StandingsTable } from "../StandingsTable";
import { isSlow } from "../slow";
import { t } from "../texts";
import { WallTile } from "../WallTile";
import { useWall } from "../watching";
import { largestGrid, pageOf, tilesThatFit } from "./fitting";

const TURN_EVERY = 10_000;
// In em, as in projector.css.
const ROW = 1.7;
const CAPTION = 2.75;
const GAP = 0.7;
const SMALLEST_BOARD = 6.5;

interface Props {
  view: TournamentView;
}

/** The room that a pane has, and a number that grows when it is time for the next page. */
function usePane() {
  const body = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState({ width: 0, height: 0, em: 16 });
  useLayoutEffect(() => {
    const element = body.current;
    if (!element) return;
    const measure = () =>
      setRoom({
        width: element.clientWidth,
        height: element.clientHeight,
        em: Number.parseFloat(getComputedStyle(element).fontSize),
      });
    const sizes = new ResizeObserver(measure);
    sizes.observe(element);
    return () => sizes.disconnect();
  }, []);
  return { body, room, rows: Math.floor(room.height / (ROW * room.em)) - 1, turn: useTicks(TURN_EVERY) };
}

interface PaneProps {
  title: string;
  pane: ReturnType<typeof usePane>;
  paging: { page: number; pages: number };
  children: ComponentChildren;
}

function Pane({ title, pane, paging: { page, pages }, children }: PaneProps) {
  return (
    <section class="pane">
      <h2>
        {title}
        {pages > 1 && (
          <span class="page-number">
            {page} / {pages}
          </span>
        )}
      </h2>
      <div ref={pane.body}>{children}</div>
    </section>
  );
}

export function StandingsPane({ view }: Props) {
  const pane = usePane();
  const paging = pageOf(view.standings, pane.rows, pane.turn);
  return (
    <Pane
      title={t(view.round ? "tournament.part.standings" : "tournament.part.players")}
      pane={pane}
      paging={paging}
    >
      {view.standings.length ? (
        <StandingsTable view={view} rows={paging.items} />
      ) : (
        <p>{t("tournament.nobodyYet")}</p>
      )}
    </Pane>
  );
}

export function PairingsPane({ view }: Props) {
  const pane = usePane();
  const paging = pageOf(view.boards, pane.rows, pane.turn);
  return (
    <Pane title={t("tournament.roundNumber", { round: view.round })} pane={pane} paging={paging}>
      <BoardsTable boards={paging.items} />
    </Pane>
  );
}

/** If not all games fit, those that are over make way. */
export function WallPane({ view }: Props) {
  const games = useWall(view.id);
  const pane = usePane();
  const { room } = pane;
  const tile = { caption: CAPTION * room.em, gap: GAP * room.em };
  const most = tilesThatFit(room, tile, SMALLEST_BOARD * room.em);
  const all = currentBoards(view).filter(({ game, over_the_board }) => game || over_the_board);
  const paging = pageOf(all.length > most ? all.filter(({ scores }) => !scores) : all, most, pane.turn);
  const { columns, side } = largestGrid(room, tile, paging.length);
  const { size, setup } = view.settings;
  return (
    <Pane title={t("tournament.part.boards")} pane={pane} paging={paging}>
      <div class="wall" style={{ gridTemplateColumns: `repeat(${columns}, ${side}px)` }}>
        {paging.items.map((board) => (
          <WallTile
            key={board.game ?? board.board}
            board={board}
            game={games.get(board.game ?? "")}
            size={size}
            setup={setup}
            isSlow={isSlow(view)}
          />
        ))}
      </div>
    </Pane>
  );
}

export function JoinPane({ view }: Props) {
  const { link, code } = useEntryLink(view);
  return (
    <section class="pane join">
      <h2>{t("tournament.scanToJoin")}</h2>
      <QrCode text={link} />
      <p>{t("tournament.orGoTo", { address: `${location.host}/tournaments` })}</p>
      {code && (
        <p>
          {t("tournament.code")} <b class="entry-code">{code}</b>
        </p>
      )}
      <LocalAddressWarning />
    </section>
  );
}
