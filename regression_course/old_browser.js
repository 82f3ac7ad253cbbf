// Shows the notice just above this script if the browser is older than those in old_browser.py.
// An old browser must be able to parse this file, so it keeps to the JavaScript of 2009 (ES5).
// biome-ignore-all lint/complexity/useArrowFunction: ES5 has no arrow functions.

(function () {
  var notice = /** @type {HTMLElement} */ (document.getElementById("old-browser"));
  if (typeof AbortSignal === "function" && "any" in AbortSignal) return;
  notice.style.display = "block";
  notice.getElementsByTagName("button")[0].onclick = function () {
    notice.style.display = "none";
  };
})();
