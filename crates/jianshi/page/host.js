// What serves the page. `jianshi serve --lang` fills in the language, and `cargo site` says that there is no server.

/** @type {{hasServer: boolean, language: string}} */
export const host = { hasServer: true, language: "" };
