import { Diagram } from "../../board/Drawing";
import { stonesOf } from "../../board/stones";
import type { Goal, PuzzlePosition, Rule } from "../../protocol.generated";
import { catalog } from "../../state/catalog";
import { SelectField, type SelectProps } from "../../ui/fields";
import { goalName } from "../words";
import { t, wordFor } from "./texts";
import "./sets.css";

type Narrowed<T> = Pick<SelectProps<T>, "value" | "none" | "onChange"> & { label?: string };

export function GoalField({ none = t("set.findGoal"), ...props }: Narrowed<Goal>) {
  const goals = (catalog().puzzles?.goals ?? []) as Goal[];
  return <SelectField label={t("set.goal")} values={goals} nameOf={goalName} none={none} {...props} />;
}

export function RuleField(props: Narrowed<Rule>) {
  const rules = (catalog().puzzles?.rules ?? []) as Rule[];
  const nameOf = (rule: Rule) => wordFor("rule", rule);
  return <SelectField label={t("settings.rule")} values={rules} nameOf={nameOf} {...props} />;
}

export function Thumbnail({ position }: { position: PuzzlePosition | null }) {
  return (
    <div class="thumbnail">
      {position && <Diagram size={position.size} stones={stonesOf(position.setup.moves, position.setup)} />}
    </div>
  );
}
