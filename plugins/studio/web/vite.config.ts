import { defineConfig } from "vite";

export default defineConfig({
  // The page lives under its token, so every address is relative.
  base: "./",
  logLevel: "warn",
  build: {
    outDir: "../target/classes/page",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    rolldownOptions: {
      // The second is the page on runs alone, for `serve`.
      input: ["index.html", "runs.html"],
      // Libraries say "use client" for servers that render React, and this is none.
      onwarn: (warning, warn) => warning.code === "MODULE_LEVEL_DIRECTIVE" || warn(warning),
    },
    chunkSizeWarningLimit: 1000,
    license: { fileName: "licenses.md" },
  },
});
