/** Gets one of Node's own modules, and is absent in a browser. A bundler would try to follow an `import`. */
export const builtin: NodeJS.Process["getBuiltinModule"] | undefined =
  globalThis.process?.getBuiltinModule;
