// As much of CodeMirror 5 as the editor uses.

interface CodePlace {
    line: number;
    ch: number;
}

interface CodeDocument {
    getValue(): string;
    setValue(text: string): void;
    copy(withHistory: boolean): CodeDocument;
    lineCount(): number;
    getLine(line: number): string;
    eachLine(visit: (line: object) => void): void;
    addLineClass(line: number, where: string, name: string): void;
    removeLineClass(line: object, where: string, name: string): void;
    getCursor(): CodePlace;
    setCursor(place: CodePlace): void;
    somethingSelected(): boolean;
    replaceRange(text: string, from: CodePlace, to: CodePlace, origin: string): void;
    changeGeneration(closesStep: boolean): number;
}

interface CodeEditor extends CodeDocument {
    getDoc(): CodeDocument;
    swapDoc(document: CodeDocument): void;
    getOption(name: string): unknown;
    setOption(name: string, value: unknown): void;
    execCommand(name: string): void;
    getWrapperElement(): HTMLElement;
    refresh(): void;
    focus(): void;
    scrollIntoView(cursor: null, margin: number): void;
    on(event: "changes", listener: () => void): void;
    on(
        event: "keydown",
        listener: (editor: CodeEditor, event: KeyboardEvent & { codemirrorIgnore?: boolean }) => void,
    ): void;
    on(
        event: "beforeChange",
        listener: (editor: CodeEditor, change: { origin: string; text: string[]; from: CodePlace }) => void,
    ): void;
}

declare const CodeMirror: {
    (place: () => void, options: object): CodeEditor;
    Doc: new (text: string, mode: string) => CodeDocument;
    Pass: object;
};

interface CodeToShow {
    source: string;
    /** Tells it from every other member's and source's. */
    key: string;
    file: string;
    /** As it is now, which may be later than the drawing. */
    text(): string;
    errorLine?: number;
    change(text: string): void;
}
