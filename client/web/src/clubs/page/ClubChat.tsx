import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { ChatLine, ClubView } from "../../protocol.generated";
import { socket } from "../../state/session";
import { keepWatching } from "../../state/watch";
import { withLine } from "../../ui/ChatRoom";
import { VenueChat } from "../../ui/VenueChat";
import { asPupil } from "../own";

export function ClubChat({ club: { id: club, role } }: { club: ClubView }) {
  const lines = useSignal<ChatLine[]>([]);
  const mayChat = asPupil.value?.chat !== false;
  useEffect(() => {
    if (!mayChat) return;
    const stopListening = socket.listen((push) => {
      if (push.type === "club_chat_lines" && push.club === club) lines.value = push.lines;
      else if (push.type === "club_chat" && push.club === club)
        lines.value = withLine(lines.value, push.line);
    });
    const stopWatching = keepWatching({ type: "watch_club", club });
    return () => {
      stopListening();
      stopWatching();
      socket.request({ type: "unwatch_club", club }).catch(() => {});
    };
  }, [club, mayChat, lines]);
  return <VenueChat kind="club" id={club} lines={lines} isHost={role === "leader"} />;
}
