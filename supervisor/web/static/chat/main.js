import { siteIsReady } from "./site.js";

// The other files read storage as they load, and an embedded chat gets its storage from the site.
await siteIsReady;
await import("./page.js");
