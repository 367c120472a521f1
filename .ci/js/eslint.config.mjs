import js from "@eslint/js";
import globals from "globals";

const pages = ["results/site/**", "referee/arena/pages/**"];

export default [
    js.configs.recommended,
    { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-eval": "error" } },
    { ignores: pages, languageOptions: { globals: globals.node } },
    {
        // These are plain scripts that share one scope, so it is tsc that checks their names.
        files: pages,
        languageOptions: { sourceType: "script" },
        rules: {
            "no-undef": "off",
            "no-unused-vars": ["error", { vars: "local" }],
            "no-restricted-properties": [
                "error",
                ...["innerHTML", "outerHTML", "insertAdjacentHTML", "write"].map((property) => ({
                    property,
                    message: "Entrants' text must stay text: build nodes with html() or svg().",
                })),
            ],
        },
    },
];
