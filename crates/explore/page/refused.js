// A bookmark has the secret of an earlier run. If this browser has been given today's, it goes there.
// That one is forgotten first, since it may be of an earlier run too.
const known = localStorage.getItem("path");
localStorage.removeItem("path");
if (known && known !== location.pathname) {
  location.replace(known + location.search + location.hash);
}
