import { useEffect, useState } from "preact/hooks";
import { applyEvent } from "../game/applyEvent";
import { watchForBar } from "../lobby/runningGames";
import { keepTrying } from "../net/backoff";
import { isRefusedForNow } from "../net/failure";
import type { GameView } from "../protocol.generated";
import { socket } from "../state/session";

/** A game kept current without its screen's sounds and clocks. Undefined until it arrives, or with no `id`. */
export function useWatched(id: string | undefined): GameView | undefined {
  const [shown, setShown] = useState<GameView>();
  const connected = socket.connected.value;
  useEffect(() => {
    if (!id || !connected) return;
    const left = new AbortController();
    let game: GameView | undefined;
    const show = (latest: GameView) => {
      game = latest;
      if (!left.signal.aborted) setShown(latest);
    };
    // If this fails, the game is shown as the lobby or the activity last listed it.
    const watch = () =>
      keepTrying(() => socket.request({ type: "watch", game: id }), isRefusedForNow, left.signal).then(
        (reply) => show(reply.game),
        () => {},
      );
    const stopListening = socket.listen((push) => {
      if (push.type !== "event" || push.game !== id || !game || push.seq <= game.seq) return;
      if (push.seq === game.seq + 1) show(applyEvent(game, push));
      else watch();
    });
    watch();
    return () => {
      left.abort();
      stopListening();
      // The game's own screen takes over the watching.
      if (location.pathname === `/game/${id}`) return;
      socket.request({ type: "unwatch", game: id }).catch(() => {});
      watchForBar(id);
    };
  }, [id, connected]);
  return shown?.id === id ? shown : undefined;
}
