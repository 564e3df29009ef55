// The button and the key that open the planning board, whose scripts are fetched only when it is first wanted.

import { isTyping } from "./keys.js";

// Returns a function that opens the board, with the options of `PlanningBoard.open`.
export function wireWhatIf(timeline, reel, panel) {
  const button = document.getElementById("what-if");
  let loading = null;
  const use = (command, options) => panel.holdFor(obey(command, options));
  async function obey(command, options) {
    try {
      const board = await (loading ??= import("./planning/board.js").then(({ PlanningBoard }) => PlanningBoard.load(timeline, reel, panel)));
      await board[command](options);
    } catch (error) {
      loading = loading && (await loading.catch(() => null)) && loading;
      panel.refuse({ detail: `The planning board could not be opened. ${error.message}` });
    }
  }
  button.addEventListener("click", () => use("toggle"));
  document.addEventListener("keydown", (event) => {
    if (event.code === "KeyP" && !event.repeat && !isTyping(event) && (button.offsetParent || timeline.supposed)) use("toggle");
  });
  return (options) => use("open", options);
}
