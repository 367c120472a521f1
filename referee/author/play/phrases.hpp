#pragma once

// All that `arbitro play` says.

#include <array>

#include "base/language.hpp"

namespace arbitro::play::phrases {

// Slips.

constexpr Phrase bad_guess{"{} is not a valid guess: {}. Type {}, or help.",
                           "{} no es un intento válido: {}. Escribe {}, o ayuda."};
constexpr Phrase bad_secret{"That is not a valid secret: {}. Type {}.", "Ese secreto no es válido: {}. Escribe {}."};
constexpr Phrase bad_clue{
    "{} is not a clue. Type one such as 1H 2M: H counts the right digits in the wrong place, M those in the right "
    "place.",
    "{} no es una respuesta. Escribe una como 1H 2M: H (heridos) cuenta las cifras acertadas fuera de su sitio, y M "
    "(muertos) las que están en su sitio."};
constexpr Phrase clue_too_large{"No code fits that clue: H and M add up to {} at most.",
                                "Ningún código encaja con esa respuesta: H y M suman {} como mucho."};
constexpr Phrase impossible_clue{"No code fits that clue: no secret at all gives {} for {}.",
                                 "Ningún código encaja con esa respuesta: ningún secreto da {} para {}."};

// The opening.
constexpr Phrase title{"You against {}: {}", "Tú contra {}: {}"};
constexpr Phrase solo_title{"Find the secret: {}", "Adivina el secreto: {}"};
constexpr Phrase level{"level {} of {}", "el nivel {} de {}"};
constexpr Phrase commitment{"SHA-256 of the computer's salted secret:", "SHA-256 del secreto del ordenador, con sal:"};
constexpr Phrase ask_secret{"Your secret (it is not shown):", "Tu secreto (no se muestra):"};
constexpr Phrase enter_draws{"Type a secret, or just press Enter for a random one.",
                             "Escribe un secreto, o pulsa Intro para sacar uno al azar."};
constexpr Phrase your_secret{"Your secret is {}.", "Tu secreto es {}."};
constexpr Phrase keep_secret{"Think of a secret, and keep it to yourself: you give the clues.",
                             "Piensa un secreto y guárdatelo: las respuestas las das tú."};
constexpr Phrase legend{"H: right digit, wrong place. M: right place. Or type hint, undo, help, quit.",
                        "H: fuera de su sitio. M: en su sitio. O escribe pista, deshacer, ayuda, salir."};

// Play.
constexpr Phrase you{"You", "Tú"};
constexpr Phrase the_computer{"Computer", "Ordenador"};
constexpr Phrase remaining{"remaining", "quedan"};
constexpr Phrase remaining_line{"Codes remaining: you {}, computer {}", "Códigos que quedan: tú {}, ordenador {}"};
constexpr Phrase solo_remaining_line{"Codes remaining: {}", "Códigos que quedan: {}"};
constexpr Phrase may_give_up{"To give up and see the secret, press Enter twice.",
                             "Para rendirte y ver el secreto, pulsa Intro dos veces."};
constexpr Phrase may_finish{"Go on until you find its secret, or press Enter alone to see it.",
                            "Sigue hasta acertar su secreto, o pulsa solo Intro para verlo."};
constexpr Phrase ask_guess{"Your guess {}:", "Tu intento {}:"};
constexpr Phrase ask_clue{"Your clue for {}:", "Tu respuesta a {}:"};
constexpr Phrase thinking{"The computer is thinking…", "El ordenador está pensando…"};
constexpr Phrase your_last_chance{"The computer has found your secret. Last chance: a hit ties the game.",
                                  "El ordenador ha acertado tu secreto. Última oportunidad: si aciertas, empatas."};
constexpr Phrase its_last_chance{"You have found the secret. The computer has one last chance to tie.",
                                 "Has acertado. El ordenador tiene una última oportunidad de empatar."};
constexpr Phrase hint{"Hint: try {}.", "Pista: prueba con {}."};
constexpr Phrase nothing_to_undo{"There is nothing to undo.", "No hay nada que deshacer."};
constexpr Phrase guess_undone{"Your guess {} is taken back.", "Retiras tu intento {}."};
constexpr Phrase clue_undone{"Your clue {} for {} is taken back.", "Retiras tu respuesta {} a {}."};
constexpr Phrase stand_in{
    "{} did not repeat its moves when it was started again, so the built-in solver takes over, with the same secret.",
    "{} no ha repetido sus jugadas al arrancarlo de nuevo, así que lo sustituye el motor de arbitro, con el mismo "
    "secreto."};
constexpr Phrase rules{
    "Find the computer's secret before it finds yours. In a clue such as 1H 2M,\n"
    "H counts the right digits in the wrong place, and M those in the right place.\n"
    "If the starter hits first, the other has one last guess to tie.\n",
    "Acierta el secreto del ordenador antes que él el tuyo. En 1H 2M, H (heridos)\n"
    "cuenta las cifras acertadas fuera de su sitio, y M (muertos), en su sitio.\n"
    "Si acierta primero quien empezó, el otro tiene un último intento para empatar.\n"};
constexpr Phrase solo_rules{
    "Find the secret in as few guesses as you can. In a clue such as 1H 2M,\n"
    "H counts the right digits in the wrong place, and M those in the right place.\n",
    "Acierta el secreto en los menos intentos que puedas. En 1H 2M, H (heridos)\n"
    "cuenta las cifras acertadas fuera de su sitio, y M (muertos), en su sitio.\n"};
constexpr Phrase words{
    "  hint   suggest a strong guess\n"
    "  undo   take back the last guess or clue that you typed\n"
    "  help   show this\n"
    "  quit   see the secret, and stop playing\n",
    "  pista      sugiere un buen intento\n"
    "  deshacer   retira el último intento o respuesta que has escrito\n"
    "  ayuda      muestra esto\n"
    "  salir      muestra el secreto, y deja de jugar\n"};

// A wrong clue.
constexpr Phrase contradiction{
    "No code fits all your clues, so one of them is wrong. Type your secret to see which, or undo to take back the "
    "last.",
    "Ningún código encaja con todas tus respuestas, así que alguna está mal. Escribe tu secreto para ver cuál, o "
    "deshacer para retirar la última."};
constexpr Phrase wrong_clue{"Clue {} is wrong: you gave {} for {}, and it should be {}.",
                            "La respuesta {} está mal: diste {} a {}, y debería ser {}."};
constexpr Phrase ask_correction{"Correct clue for {} (Enter for {}):", "Respuesta correcta a {} (Intro para {}):"};
constexpr Phrase still_wrong{"With that secret the clue is {}. If you mistyped the secret, type undo.",
                             "Con ese secreto la respuesta es {}. Si escribiste mal el secreto, escribe deshacer."};
constexpr Phrase corrected{"Corrected. Play goes on.", "Corregida. La partida sigue."};
constexpr Phrase corrected_earlier{
    "Corrected. The computer guesses again from there. Your own guesses stand, and come back as their turns do.",
    "Corregida. El ordenador vuelve a jugar desde ahí. Tus intentos se mantienen, y reaparecen en sus turnos."};

// The end.
constexpr Phrase you_win{"You win!", "¡Ganas tú!"};
constexpr Phrase you_lose{"The computer wins.", "Gana el ordenador."};
constexpr Phrase tie{"The game is a tie.", "Empate."};
constexpr Phrase waived{"The computer does not take its last chance.",
                        "El ordenador renuncia a su última oportunidad."};
constexpr Phrase forfeit{"The computer forfeits the game {}", "El ordenador pierde por una falta: {}."};
/// In the order of FaultKind. In English the referee's own account is given.
constexpr auto faults_in_spanish = std::to_array<std::string_view>(
    {"su programa se ha cerrado", "se le ha acabado el tiempo", "su secreto no es válido", "su intento no es válido",
     "ha dado una respuesta falsa", "ha escrito algo que no tocaba", "ha gastado más recursos de los permitidos",
     "su programa no compila"});
constexpr Phrase found{"You found the secret with guess {}!", "¡Has acertado el secreto en el intento {}!"};
constexpr Phrase abandoned{"The game is left unfinished.", "La partida queda sin terminar."};
constexpr Phrase its_secret{"The computer's secret was {}. Salt: {}", "El secreto del ordenador era {}. Sal: {}"};
constexpr Phrase check_hash{"Check: printf {}:{} | sha256sum", "Compruébalo: printf {}:{} | sha256sum"};
constexpr Phrase review{"Review of your guesses (left: the codes that one leaves on average)",
                        "Repaso de tus intentos (deja: los códigos que deja de media)"};
constexpr Phrase review_codes{"codes", "códigos"};
constexpr Phrase review_guess{"guess", "intento"};
constexpr Phrase review_left{"left", "deja"};
constexpr Phrase review_best{"best", "mejor"};
constexpr Phrase review_quality{"quality", "calidad"};
constexpr Phrase review_note{"note", "nota"};
constexpr Phrase could_not_hit{"could not hit", "no podía acertar"};
constexpr Phrase aids{"Hints: {}. Guesses taken back: {}.", "Pistas: {}. Intentos retirados: {}."};

// Between games.
constexpr Phrase score{"Score: you {}, computer {}, ties {}", "Marcador: tú {}, ordenador {}, empates {}"};
constexpr Phrase solo_score{"Found: {} of {}. Fewest guesses: {}. Mean: {}",
                            "Acertados: {} de {}. Mínimo de intentos: {}. Media: {}"};
constexpr Phrase ask_again{"Play again? Enter or no:", "¿Otra partida? Intro o no:"};
constexpr Phrase ask_again_or_level{"Play again? Enter, no, or a level from 1 (easy) to {}:",
                                    "¿Otra partida? Intro, no, o un nivel del 1 (fácil) al {}:"};

}  // namespace arbitro::play::phrases
