import { onDemand } from "../../app/onDemand";
import { ownClubs } from "../own";

const OwnHomework = onDemand(
  async () => (await import("./HomeworkRows")).OwnHomework,
  () => null,
);

/** For the home page. Somebody who is in no club downloads nothing for it. */
export const DueHomework = () =>
  ownClubs.value?.some(({ role }) => role === "member") ? <OwnHomework /> : null;
