"use strict";

// The guide's text.

Object.assign(WORDS, {
    guide: ["Guide", "Guía"],
    "guide.clue": ["A clue, worked out", "Una pista, paso a paso"],
    "guide.clueKey": [
        "Your bot seeks a secret code. After each guess it is told how many symbols are in their place (M, for muerto), and how many are in the code but elsewhere (H, for herido). It is not told which.",
        "Tu bot busca un código secreto. Tras cada jugada se le dice cuántos símbolos están en su sitio (M, muertos) y cuántos están en el código pero en otro sitio (H, heridos). No se le dice cuáles.",
    ],
    "guide.secret": ["Secret", "Secreto"],
    "guide.guess": ["Guess", "Jugada"],
    "guide.itsClue": ["Clue", "Pista"],
    "guide.muerto": [
        "The {0} in place {1} is right there: one M.",
        "El {0} de la posición {1} está en su sitio: un muerto.",
    ],
    "guide.herido": [
        "The {0} in place {1} belongs elsewhere: one H.",
        "El {0} de la posición {1} va en otro sitio: un herido.",
    ],
    "guide.absent": ["The {0} in place {1} is not in the secret.", "El {0} de la posición {1} no está en el secreto."],
    "guide.repeats": [
        "Each symbol of the secret counts once at most, and an M goes before an H.",
        "Cada símbolo del secreto cuenta una vez como mucho, y antes como muerto que como herido.",
    ],

    "guide.steps": ["Three steps to a good bot", "Tres pasos hacia un buen bot"],
    "guide.blind": ["Guess blindly.", "Juega a ciegas."],
    "guide.blindKey": [
        "Return any valid code. It almost never finds the secret in time, so the arena rejects it; but its log shows that your code runs, and what a clue looks like.",
        "Devuelve cualquier código válido. Casi nunca acierta a tiempo, así que la arena lo rechaza; pero su registro muestra que tu código funciona y cómo es una pista.",
    ],
    "guide.filter": ["Guess only what could be the secret.", "Juega solo lo que pueda ser el secreto."],
    "guide.filterKey": [
        "To test a code, pretend that it is the secret, and work out the clue that each of your earlier guesses would have had. If any differs from the real one, it cannot be. Guess one that passes. That is all that house:consistent does.",
        "Para probar un código, supón que es el secreto y calcula la pista que habría recibido cada una de tus jugadas anteriores. Si alguna difiere de la real, no puede serlo. Juega uno que pase la prueba. Es todo lo que hace house:consistent.",
    ],
    "guide.weigh": ["Weigh your guesses.", "Sopesa tus jugadas."],
    "guide.weighKey": [
        "A guess sorts the codes left into groups, by the clue that each would give. Only the secret's group goes on. So try several guesses, count their groups, and play the one with the most, or the most even. If that is slow, weigh a sample.",
        "Una jugada reparte los códigos posibles en grupos, según la pista que daría cada uno. Solo sigue el grupo del secreto. Así que prueba varias jugadas, cuenta sus grupos y haz la que tenga más, o los más parejos. Si es lento, sopesa una muestra.",
    ],

    "guide.costly": [
        "Your version's page shows where another guess would have done better.",
        "La página de tu versión muestra dónde habría ido mejor otra jugada.",
    ],
    "guide.large": [
        "This board has too many codes to list. Search for some that fit: change or swap a code's symbols, and keep whatever brings its clues nearer to the real ones.",
        "Este tablero tiene demasiados códigos para enumerarlos. Busca algunos que cuadren: cambia o intercambia símbolos de un código, y quédate con lo que acerque sus pistas a las reales.",
    ],
    "guide.pattern": [
        "The secrets here follow a pattern. Print those that your bot finds, study its log, and guess the likely codes first.",
        "Aquí los secretos siguen un patrón. Imprime los que encuentre tu bot, estudia su registro y prueba antes los códigos probables.",
    ],

    "guide.house": ["The house bots", "Los bots de la casa"],
    "guide.houseKey": [
        "They are there to measure yourself by, and take no prize. You can challenge any of them. Those on the ladder have a score.",
        "Están para que te midas con ellos, y no optan a premio. Puedes retar a cualquiera. Los que están en la clasificación tienen resultado.",
    ],
    "guide.how": ["How it guesses", "Cómo juega"],
    "guide.house:consistent": [
        "Any code that fits the clues. Match it first.",
        "Cualquier código que cuadre con las pistas. Es el primero al que igualar.",
    ],
    "guide.house:knuth": ["The guess whose largest group is smallest.", "La jugada cuyo mayor grupo es más pequeño."],
    "guide.house:parts": ["The guess with the most groups.", "La jugada con más grupos."],
    "guide.house:entropy": ["The guess whose groups are most even.", "La jugada con los grupos más parejos."],
    "guide.house:deep": ["The strongest that arbitro has.", "El más fuerte que tiene arbitro."],
    "guide.house:racer": ["It takes risks when its rival is ahead.", "Arriesga cuando el rival va por delante."],
});
