// Runs before the page is drawn. It is ES5, so that the oldest browsers can say that they are too old.
(function () {
  var theme = (/[?&]theme=(light|dark)(&|$)/.exec(location.search) || [])[1];

  /** Decides each query for a colour scheme, so that a game's or a publisher's styles follow too. */
  function decide(holder) {
    [].forEach.call(holder.cssRules || [], function (rule) {
      if (rule.media) {
        rule.media.mediaText = rule.media.mediaText.replace(/prefers-color-scheme:\s*(\w+)/g, function (_, scheme) {
          return scheme === theme ? "min-width: 0px" : "max-width: 0px";
        });
      }
      decide(rule.styleSheet || rule);
    });
  }

  function applyTheme() {
    if (!theme) return;
    document.documentElement.style.colorScheme = theme;
    [].forEach.call(document.styleSheets, function (sheet) {
      try {
        decide(sheet);
      } catch (_) {
        // Another origin's styles cannot be read.
      }
    });
  }

  function isRecent() {
    var needs = ["(width: 1cqw)", "(height: 1svh)", "selector(:has(a))"];
    return window.HTMLDialogElement && window.CSS && CSS.supports(needs.join(" and "));
  }

  applyTheme();
  addEventListener("load", applyTheme);
  document.addEventListener("DOMContentLoaded", function () {
    var notice = document.getElementById("outdated");
    if (notice && !isRecent()) notice.removeAttribute("hidden");
    applyTheme();
  });
})();
