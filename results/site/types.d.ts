// The shapes that the scripts in assets/ share. Those of the data files come from site.cpp.

type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;
type Page = (tournament: Tournament, ...parts: string[]) => Promise<Child>;

interface Appointment {
    /** Seconds since 1970, UTC. */
    start?: number;
    place?: string;
}

interface Fault {
    kind: string;
    detail: string;
}

interface Row {
    id: number;
    rank: number;
    name: string;
    author: string | null;
    status: string;
    phase: number;
    won: number;
    lost: number;
    tied: number;
    mean_guesses: number | null;
    decided_by: string | null;
    prize: string | null;
    exhibition: boolean;
    fault: (Fault & { match: string | null }) | null;
    points?: number;
    elo?: number | null;
    elo_interval?: [number, number] | null;
}

interface Phase extends Appointment {
    number: number;
    playoff?: boolean;
    byes: number[];
    matches: number;
    played: number;
    games: number;
    matches_per_group: number;
    parts: number;
}

interface Ruling {
    number: number;
    kind: string;
    entrant: string | null;
    match: string | null;
    phase: number;
    /** Null until the end of a paced show. */
    reason: string | null;
    superseded: string[];
}

interface Rules {
    length: number;
    digits: string;
    repeats: boolean;
}

interface Summary {
    name: string;
    format: string;
    status: string;
    rules: Rules;
    prizes: string[];
    seed_commitment: string;
    seed: string | null;
    champion: string | null;
    challenger?: string | null;
    standings: Row[];
    phases: Phase[];
    rulings?: Ruling[];
    warnings: { kind: string; entrants: string[]; detail: string }[];
    /** The phases that are announced and not yet drawn. Null without a calendar. */
    calendar: (Appointment & { number: number })[] | null;
    matches_per_page: number;
    games_per_file: number;
    downloads: string[];
    /** Only from `arbitro serve`. */
    live?: boolean;
}

/** Pairs are in the order of `players`. All from `score` on is missing until it has been played. */
interface Match extends Appointment {
    id: string;
    players: number[];
    score?: number[];
    games?: number;
    ties?: number;
    advanced?: boolean[];
    faults?: (Fault | null)[];
    screens?: number[];
}

interface Career {
    matches: Match[];
    found_in: number[];
    forfeits: (Fault & { match: string; game: number; replay: number })[];
}

/** Pairs are [starter, second]. In a game in play, a guess that hit is null. */
interface LiveGame {
    match: string;
    game: number;
    replay: number;
    players: string[];
    guesses: (string | null)[][];
    clues: string[][];
}

interface Game extends LiveGame {
    secrets: (string | null)[];
    result: string;
    winner: string | null;
    faults: (Fault & { player: string })[];
}

interface Broadcast {
    /** Changes with every broadcast. */
    serial: string;
    /** Changes with the results. */
    revision: string;
    games: LiveGame[];
}
