// Shows the notice for a browser that is older than Chromium 76, in which Promise.allSettled was
// new. This is not a module, and any browser can parse it.

if (!(window.Promise && Promise.allSettled)) document.documentElement.className = "too-old";
