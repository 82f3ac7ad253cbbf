// A module loader. A notebook has no URL to fetch modules from, so Python sends their source text.

/**
 * Import the module named `entry`, with the modules that it imports.
 * @param {Record<string, string>} sources by file name @param {string} entry
 */
export function load(sources, entry) {
  /** @type {Record<string, string>} */
  const addresses = {};

  /**
   * Return a blob URL for a module, whose own imports are rewritten to blob URLs too.
   * @param {string} name @returns {string}
   */
  function addressOf(name) {
    const text = sources[name].replace(
      /from "\.\/(\w+\.js)";/g,
      (_, other) => `from "${addresses[other] ?? addressOf(other)}";`,
    );
    addresses[name] = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
    return addresses[name];
  }

  return import(addressOf(entry)).finally(() => {
    for (const address of Object.values(addresses)) URL.revokeObjectURL(address);
  });
}
