// For the page around an <iframe data-puzzle>: fits the frame to its puzzle, and turns the puzzle's
// messages into DOM events. A classic script, so that it loads from another origin without CORS.
(() => {
  const frames = () => [...document.querySelectorAll("iframe[data-puzzle]")];

  addEventListener("message", ({ source, origin, data }) => {
    const frame = frames().find((each) => each.contentWindow === source);
    if (!frame || origin !== new URL(frame.src).origin) return;
    if (data?.type === "puzzle:resize" && Number.isFinite(data.height)) {
      frame.style.boxSizing = "content-box";
      frame.style.height = `${data.height}px`;
    } else if (/^puzzle:(start|progress|hint|share|complete)$/.test(data?.type)) {
      frame.dispatchEvent(new CustomEvent(data.type, { bubbles: true, detail: data }));
    }
  });

  // A frame may have loaded before this script did.
  for (const frame of frames()) frame.contentWindow?.postMessage({ type: "puzzle:measure" }, "*");
})();
