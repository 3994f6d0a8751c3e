// Keeps one entry in the browser's history for each open page, so that its Back goes back.

const depthHere = () => history.state?.depth ?? 1;
let wanted = 1, rewinding = false;

export function keepHistoryAt(depth) {
  wanted = depth;
  if (rewinding) return;
  while (depthHere() < depth) history.pushState({ depth: depthHere() + 1 }, "");
  if (depthHere() > depth) {
    rewinding = true;
    history.go(depth - depthHere());
  }
}

export function onBack(goBack) {
  history.scrollRestoration = "manual";
  addEventListener("popstate", async () => {
    const byHand = !rewinding;
    rewinding = false;
    // The kiosk's next page says how deep it now is, unless the tap was not taken.
    if (!(byHand && depthHere() < wanted && (await goBack()))) keepHistoryAt(wanted);
  });
}
