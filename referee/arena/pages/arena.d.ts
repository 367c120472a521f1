// What the arena's routes answer. Times are seconds since 1970.

type Opening = "upcoming" | "open" | "closed";

interface Info {
    name: string;
    status: Opening;
    opens: number | null;
    closes: number | null;
    now: number;
    joining: boolean;
    arbitro: string;
    /** Oldest first. */
    finals: { name: string; url: string }[];
    rules: Rules & { exam_limit: number };
    limits: Record<string, number>;
    languages: { extension: string; build: string | null; command: string; version: string | null }[];
    starters: { language: string; file: string }[];
    task: boolean;
    statement: string | null;
    handout: string[];
    top_mark: number | null;
    house_bots: string[];
}

interface Rung {
    rank: number;
    name: string;
    version: number;
    score: number;
    score_interval: [number, number];
    games: number;
    exhibition?: boolean;
}

interface Climb {
    name: string;
    points: { time: number; version: number; score: number | null }[];
}

interface Member {
    /** Null for the organiser. */
    name: string | null;
    organiser: boolean;
    active: number | null;
    rank: number | null;
    faults: { forfeits: number; challenge: number | null } | null;
    uploads_left: number;
    challenges_left: number;
    disk_used: number;
    versions: Version[];
}

/** What every page is given. `me` is the owner of the key, if there is one. */
interface Club {
    info: Info;
    me?: Member;
}

interface Version {
    version: number;
    status: "waiting" | "testing" | "accepted" | "rejected";
    detail: string;
    score: number | null;
    score_interval: [number, number] | null;
    games: number;
    mark: number | null;
    file: string;
    bytes: number;
    time: number;
    progress: { step: string; ahead?: number; games?: number; of?: number } | null;
}

interface Failure {
    step: string;
    kind: string | null;
    detail: string;
    game: number | null;
    cause: string;
    cure: string;
    dialogue: string;
    log_excerpt: string;
}

/** The last of `guesses` is the costly one. */
interface CostlyGuess {
    game: number;
    guesses: string[];
    clues: string[];
    codes: number;
    better: string;
    saving: number;
}

interface Report extends Version {
    active: boolean;
    compared: { version: number; score: number; verdict: "better" | "worse" | "close" | "same" } | null;
    checks: { name: string; title: string; ok: boolean; skipped: boolean; detail: string }[];
    failure: Failure | null;
    /** Games by their number of guesses, from 0. */
    histogram: number[];
    house_histograms: Record<string, number[]>;
    costliest: CostlyGuess[];
}

/** Pairs have the challenger first. */
interface Challenge {
    challenge: number;
    status: "waiting" | "playing" | "finished";
    players: string[];
    wins: number[];
    ties: number;
    of: number;
    time: number;
    detail: string;
}

interface PlayedChallenge extends Challenge {
    games: Game[];
    has_log: boolean;
    failure: Failure | null;
}

interface Invited {
    invited: { name: string; link: string }[];
    passed_over?: string[];
    csv?: string;
}

interface Overview {
    trouble: string | null;
    disk_free: number;
    queue: { kind: string; name: string; version: number | null; running: boolean; step: string }[];
    members: {
        id: number;
        name: string;
        joined: number;
        active: number | null;
        score: number | null;
        versions: number;
        disk_used: number;
    }[];
}
