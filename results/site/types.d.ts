// The shapes that the scripts in assets/ share. Those of the data files come from site.cpp.

type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>;
type Page<Subject> = (subject: Subject, ...parts: string[]) => Promise<Child>;

/** Where a game was played: a tournament, or an arena. */
interface Venue {
    summary: { rules: Rules; examiner?: string | null };
    isExam: boolean;
    linkTo(name: string): Child;
}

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
    forfeits?: number;
    points?: number;
    playoff_points?: number | null;
    points_share?: number | null;
    buchholz?: number;
    score?: number | null;
    score_interval?: [number, number] | null;
    elo?: number | null;
    elo_interval?: [number, number] | null;
}

interface Phase extends Appointment {
    number: number;
    playoff?: boolean;
    byes: number[];
    matches: number;
    played: number;
    /** How many of those count for nobody. */
    void: number;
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
    secret_list?: boolean | null;
    rounds?: number;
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
    examiner?: string | null;
    for_points: boolean;
    one_phase: boolean;
    standings: Row[];
    phases: Phase[];
    rulings?: Ruling[];
    warnings: { kind: string; entrants: string[]; detail: string }[];
    /** The phases that are announced and not yet drawn. Null without a calendar. */
    calendar: (Appointment & { number: number })[] | null;
    next_phase?: Appointment | null;
    matches_per_page: number;
    games_per_file: number;
    downloads: string[];
    /** Only from `arbitro serve`. */
    live?: boolean;
    /** A referee is at work, or a paced show is under way. */
    playing: boolean;
}

/** Pairs are in the order of `players`. All from `score` on is missing until it has been played. */
interface Match extends Appointment {
    id: string;
    players: number[];
    begun?: boolean;
    score?: number[];
    /** False if it counts for nobody. */
    counts?: boolean;
    forfeits?: number[];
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

interface Verdict {
    game: number;
    replay: number;
    result: string;
    winner: string | null;
    faults: { kind: string; player: string }[];
}

/** A match in play, or one range of a long one, with its current game. */
interface LiveMatch extends LiveGame {
    first_game: number;
    score: number[];
    /** The last is a LiveGame too. */
    finished: Verdict[];
}

interface Game extends LiveGame, Verdict {
    secrets: (string | null)[];
    /** Under relabel: each guess as its bot made it. */
    printed?: string[][];
    faults: (Fault & { player: string })[];
}

interface Broadcast {
    /** Changes with every broadcast. */
    serial: string;
    /** Changes with the results. */
    revision: string;
    games: LiveMatch[];
}
