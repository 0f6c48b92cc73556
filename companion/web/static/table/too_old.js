// Shows the notice for a browser that is older than Chromium 76, Safari 13 or Firefox 71, in each
// of which Promise.allSettled was new. It is not a module, and any browser can parse it.

if (!(window.Promise && Promise.allSettled)) document.documentElement.className = "too-old";
