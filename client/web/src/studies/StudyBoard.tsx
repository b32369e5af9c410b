import { useState } from "preact/hooks";
import { numberIn, toMove } from "../analysis/tree";
import { type EngineAnalysis, engineMarks } from "../analysis/useAnalysis";
import { AnnotatedBoard, type Mark } from "../board/AnnotatedBoard";
import { stonesOf } from "../board/stones";
import type { PositionView } from "../protocol.generated";
import { preferences } from "../state/preferences";
import { TextField } from "../ui/fields";
import { useLimits } from "./api";
import type { Tool } from "./EditButtons";
import { nextLetter } from "./edits";
import { FormDialog } from "./FormDialog";
import type { OpenChapter } from "./openChapter";
import { t } from "./texts";

interface Props {
  open: OpenChapter;
  size: number;
  positionView?: PositionView;
  engine: EngineAnalysis;
  tool: Tool;
  /** Left out where no move can be played. */
  onPlace?(point: string): void;
}

export function StudyBoard({ open, size, positionView, engine, tool, onPlace }: Props) {
  const { numbers, coordinates } = preferences.value;
  const { cursor } = open;
  const [labeling, setLabeling] = useState<string>();
  const notes = open.notes.value;
  const { labels, marks, continuations } = notes;
  const [setup, nodes] = [cursor.setup.value, cursor.nodes.value];
  const { numbered, values } = engineMarks(engine, labels.length + marks.length + continuations.length > 0);
  const numberOf = new Map(
    numbers && !numbered ? nodes.map((node) => [node.point, numberIn(nodes, node)]) : [],
  );

  function annotate(point: string): void {
    if (tool === "text") setLabeling(point);
    else if (tool === "letter") open.label(point, open.labelAt(point) ? "" : nextLetter(notes));
    else if (tool !== "move") open.toggleMark(point, tool);
  }

  function stepBack(event: MouseEvent): void {
    if (event.button !== 2) return;
    event.preventDefault();
    cursor.goTo(cursor.played.value.length - 2);
  }

  return (
    <>
      {/* biome-ignore lint/a11y: the keyboard has its own key for this */}
      <div class="study-board" onContextMenu={stepBack}>
        <AnnotatedBoard
          size={size}
          stones={stonesOf(setup.moves, setup).map((stone) => ({
            ...stone,
            label: numberOf.get(stone.point),
          }))}
          coordinates={coordinates}
          lastMove={nodes.at(-1)?.point ?? undefined}
          winningLine={positionView?.verdict?.line}
          crossed={onPlace && positionView?.next?.forbidden}
          numbered={numbered}
          values={values}
          labels={labels}
          marks={marks as Mark[]}
          variations={[...continuations, ...open.transposing.value].flatMap(({ point }) => point ?? [])}
          placing={onPlace && toMove(setup)}
          onPlace={onPlace}
          onPoint={tool === "move" ? undefined : annotate}
        />
      </div>
      {labeling && <LabelDialog open={open} point={labeling} onClose={() => setLabeling(undefined)} />}
    </>
  );
}

function LabelDialog({ open, point, onClose }: { open: OpenChapter; point: string; onClose(): void }) {
  const [was] = useState(open.labelAt(point));
  const [text, setText] = useState(was);
  const longest = useLimits()?.label_length.max;
  async function save(): Promise<void> {
    open.label(point, text.trim(), was);
    onClose();
  }
  return (
    <FormDialog
      title={t("label.title", { point })}
      action={t("analysis.save")}
      submit={save}
      onClose={onClose}
    >
      <TextField label={t("label.text")} longest={longest} value={text} onChange={setText} />
      <p class="hint">{t("label.explain")}</p>
    </FormDialog>
  );
}
