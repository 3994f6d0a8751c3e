// Keeps one entry in the browser's history for each open page, so that its Back goes back.

const depthHere = () => history.state?.depth ?? 1;
let wanted = 1, rewinding = false, goBack;
// After a reload, some browsers load the page afresh to go back, and send no popstate.
let cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";

// The kiosk's next page says how deep it now is, unless the tap was not taken.
async function follow(byHand) {
  if (!(byHand && depthHere() < wanted && (await goBack()))) keepHistoryAt(wanted);
}

export function keepHistoryAt(depth) {
  wanted = depth;
  if (cameBack) {
    cameBack = false;
    follow(true);
    return;
  }
  if (rewinding) return;
  while (depthHere() < depth) history.pushState({ depth: depthHere() + 1 }, "");
  if (depthHere() > depth) {
    rewinding = true;
    history.go(depth - depthHere());
  }
}

export function onBack(act) {
  goBack = act;
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    const byHand = !rewinding;
    rewinding = false;
    follow(byHand);
  });
}
