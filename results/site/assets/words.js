"use strict";

/**
 * Every word of the site, as [English, Spanish]. `{0}` and `{1}` stand for arguments.
 * @type {Record<string, [string, string]>}
 */
const WORDS = {
    standings: ["Standings", "Clasificación"],
    bracket: ["Bracket", "Cuadro"],
    crossTable: ["Cross-table", "Tabla cruzada"],
    matches: ["Matches", "Partidos"],
    calendar: ["Calendar", "Calendario"],
    record: ["Record", "Acta"],
    live: ["Live", "En directo"],
    otherLanguage: ["Español", "English"],
    theme: ["Light or dark", "Claro u oscuro"],
    notFound: ["There is no such page in this tournament.", "Este torneo no tiene esa página."],
    unreadable: ["Could not load {0}.", "No se pudo cargar {0}."],
    pages: ["Pages", "Páginas"],
    previous: ["Previous", "Anterior"],
    next: ["Next", "Siguiente"],
    pageOf: ["{0} of {1}", "{0} de {1}"],

    "format.contest": ["Contest", "Concurso"],
    "format.knockout": ["Knockout", "Eliminatoria"],
    "format.league": ["League", "Liga"],
    "format.gauntlet": ["Gauntlet", "Uno contra todos"],
    "status.scheduled": ["Scheduled", "Programado"],
    "status.running": ["In play", "En juego"],
    "status.finished": ["Finished", "Terminado"],
    "status.active": ["Still in", "En liza"],
    "status.champion": ["Champion", "Campeón"],
    "status.eliminated": ["Out", "Eliminado"],
    "status.withdrawn": ["Withdrawn", "Retirado"],
    "status.disqualified": ["Disqualified", "Descalificado"],
    "status.ranked": ["Ranked", "Clasificado"],
    "fault.crash": ["Crash", "Fallo del programa"],
    "fault.timeout": ["Out of time", "Tiempo agotado"],
    "fault.illegal_secret": ["Illegal secret", "Secreto no válido"],
    "fault.illegal_guess": ["Illegal guess", "Jugada no válida"],
    "fault.wrong_clue": ["Wrong clue", "Pista falsa"],
    "fault.protocol": ["Broke the protocol", "Error de protocolo"],
    "fault.resource": ["Passed a limit", "Límite superado"],
    "fault.build": ["Did not build", "No compila"],
    "by.fault": ["no fault", "sin falta"],
    "by.withdrawn": ["not withdrawn", "no retirado"],
    "by.survived": ["still in at the end", "en liza al final"],
    "by.phase": ["later phase", "llegó más lejos"],
    "by.mean_guesses": ["fewer guesses", "menos jugadas"],
    "by.win_share": ["share of wins", "proporción de victorias"],
    "by.points": ["points", "puntos"],
    "by.playoff": ["play-off", "desempate"],
    "by.lot": ["lot", "sorteo"],

    entrants: ["Entrants", "Participantes"],
    entrant: ["Entrant", "Participante"],
    games: ["Games", "Partidas"],
    rank: ["Rank", "Puesto"],
    status: ["Status", "Estado"],
    phase: ["Phase", "Fase"],
    won: ["Won", "Ganadas"],
    lost: ["Lost", "Perdidas"],
    tied: ["Tied", "Empates"],
    points: ["Points", "Puntos"],
    elo: ["Elo", "Elo"],
    meanGuesses: ["Mean guesses", "Media de jugadas"],
    decidedBy: ["Above the next by", "Supera al siguiente por"],
    prize: ["Prize", "Premio"],
    prizes: ["Prizes", "Premios"],
    podium: ["Podium", "Podio"],
    exhibition: ["exhibition", "fuera de concurso"],
    search: ["Find an entrant", "Buscar participante"],

    phaseN: ["Phase {0}", "Fase {0}"],
    playoff: ["Play-off", "Desempate"],
    bye: ["bye", "descansa"],
    byes: ["Byes", "Descansan"],
    follow: ["Follow", "Seguir a"],
    earlierPhases: ["Show from the first phase", "Mostrar desde la primera fase"],
    bracketKey: ["▸ advances   ✕ out   ! fault", "▸ pasa   ✕ eliminado   ! falta"],
    ratings: ["Ratings", "Puntuación Elo"],
    ratingsKey: ["Elo, with its 95% interval.", "Elo, con su intervalo del 95 %."],
    crossKey: [
        "Games won–lost by the entrant of the row. ▲\u00a0ahead, ▼\u00a0behind, !\u00a0fault.",
        "Partidas ganadas–perdidas por el participante de la fila. ▲\u00a0gana, ▼\u00a0pierde, !\u00a0falta.",
    ],
    rows: ["Rows", "Filas"],
    columns: ["Columns", "Columnas"],

    matchN: ["Match {0}", "Partido {0}"],
    gameN: ["Game {0}", "Partida {0}"],
    replayN: ["replay {0}", "repetición {0}"],
    notPlayed: ["Not yet played.", "Aún no se ha jugado."],
    notDrawn: ["not yet drawn", "sin sortear"],
    walkover: ["Walkover", "Incomparecencia"],
    addToCalendar: ["Add to your calendar", "Añadir a tu calendario"],
    screenOf: ["The screen of {0} at the end", "La pantalla de {0} al terminar"],
    wins: ["{0} wins", "Gana {0}"],
    tie: ["Tie", "Empate"],
    forfeit: ["Forfeit", "Partida interrumpida por falta"],
    faults: ["Faults", "Faltas"],
    histogram: ["Guesses to find the code", "Jugadas para acertar"],
    histogramBar: ["{0} guesses: {1}", "{0} jugadas: {1}"],
    neverFound: ["It has not found a code.", "No ha acertado ningún código."],

    starts: ["starts", "empieza"],
    seeks: ["Seeks", "Busca"],
    codesLeft: ["Codes left", "Códigos posibles"],
    lastChance: ["Last chance", "Última oportunidad"],
    found: ["found", "acierto"],
    thinking: ["thinking", "pensando"],
    muerto: ["muerto: right digit, right place", "muerto: cifra correcta en su sitio"],
    herido: ["herido: right digit, wrong place", "herido: cifra correcta fuera de sitio"],
    first: ["Start", "Inicio"],
    last: ["End", "Final"],
    guesses: ["guesses", "jugadas"],
    move: ["Move", "Jugada"],
    keys: ["← → step · Home, End", "← → paso a paso · Inicio, Fin"],
    noGames: ["No game is in play.", "No hay ninguna partida en juego."],
    offline: ["No connection. Trying again…", "Sin conexión. Reintentando…"],

    rulings: ["Rulings", "Decisiones de la organización"],
    noRulings: ["The organiser has made no ruling.", "La organización no ha tomado ninguna decisión."],
    "ruling.add": ["{0} was admitted", "Se admite a {0}"],
    "ruling.replace": ["The program of {0} was replaced", "Se sustituye el programa de {0}"],
    "ruling.withdraw": ["{0} was withdrawn", "Se retira a {0}"],
    "ruling.rematch": ["Match {0} was ordered replayed", "Se repite el partido {0}"],
    reasonLater: ["The reason is given at the end.", "El motivo se dará al final."],
    superseded: ["Results set aside: {0}", "Resultados anulados: {0}"],
    warnings: ["Warnings", "Avisos"],
    "warning.identical_files": ["Identical files", "Archivos idénticos"],
    "warning.repeated_secrets": ["Repeated secrets", "Secretos repetidos"],
    "warning.repeated_openings": ["Repeated openings", "Aperturas repetidas"],
    seed: ["Seed", "Semilla"],
    commitment: ["SHA-256 of the seed", "SHA-256 de la semilla"],
    seedHidden: ["Secret until the end", "Secreta hasta el final"],
    seedKey: [
        "Every draw follows from the seed. Its hash is public from the start, so it cannot be changed unseen.",
        "Todos los sorteos salen de la semilla. Su huella es pública desde el principio: no se puede cambiar a escondidas.",
    ],
    rules: ["Rules", "Reglas"],
    downloads: ["Downloads", "Descargas"],
    verifyKey: ["To audit them, put them in a folder and run", "Para auditarlas, ponlas en una carpeta y ejecuta"],
};

/**
 * A choice that the visitor made, which lasts where the browser allows.
 * @param {string} name
 * @param {string} [value] The new choice, if any.
 * @returns {string | null}
 */
function preference(name, value) {
    try {
        if (value) localStorage.setItem(`arbitro.${name}`, value);
        return new URLSearchParams(location.search).get(name) ?? localStorage.getItem(`arbitro.${name}`);
    } catch {
        return new URLSearchParams(location.search).get(name);
    }
}

document.documentElement.lang = (preference("lang") ?? navigator.language).startsWith("es") ? "es" : "en";

/**
 * A key that is not known, such as a newer kind of fault, is shown as it is.
 * @param {string} key
 * @param {...(string | number)} values
 */
function say(key, ...values) {
    const text = WORDS[key]?.[document.documentElement.lang === "es" ? 1 : 0] ?? key.replace(/^\w+\./, "");
    return text.replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}

/** @type {Map<string, Intl.NumberFormat>} */
const numberFormats = new Map();

/**
 * @param {number | null | undefined} number
 * @param {number} [decimals]
 */
function figure(number, decimals = 0) {
    if (number === null || number === undefined) return "–";
    const { lang } = document.documentElement;
    const format =
        numberFormats.get(lang + decimals) ??
        new Intl.NumberFormat(lang, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
    numberFormats.set(lang + decimals, format);
    return format.format(Number(number.toFixed(decimals)) || 0);
}

/** In the visitor's own time zone, which it names. @param {Appointment} appointment */
function whenAndWhere({ start, place }) {
    const when =
        start !== undefined &&
        new Date(start * 1000).toLocaleString(document.documentElement.lang, {
            weekday: "short",
            day: "numeric",
            month: "short",
            year: "numeric",
            hour: "numeric",
            minute: "2-digit",
            timeZoneName: "short",
        });
    return [when, place].filter(Boolean).join(" · ");
}
