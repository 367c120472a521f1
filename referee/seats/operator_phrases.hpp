#pragma once

// All that the console entrant says to its operator.

#include "base/language.hpp"

namespace arbitro::operator_phrases {

constexpr Phrase new_game{"{}: new game. Start the program afresh, so that it draws a new secret.",
                          "{}: nueva partida. Arranca el programa de nuevo, para que saque otro secreto."};
constexpr Phrase limits{"A code is {}. You keep the clock: {} a move. Type help for the commands.",
                        "Un código son {}. El reloj lo llevas tú: {} por jugada. Escribe ayuda para ver las órdenes."};
constexpr Phrase ask_secret{"The secret that it shows (unseen):", "El secreto que muestra (no se ve):"};
constexpr Phrase ask_secret_again{"The secret once more:", "El secreto otra vez:"};
constexpr Phrase secrets_differ{"The two differ.", "No coinciden."};
constexpr Phrase type_side{"Type {} (the answer to COMIENZO YO A JUGAR)",
                           "Teclea {} (la respuesta a COMIENZO YO A JUGAR)"};
constexpr Phrase type_clue{"Type {} (the clue for its guess {})", "Teclea {} (la respuesta a su intento {})"};
constexpr Phrase type_guess{"Type {} (the opponent's guess)", "Teclea {} (el intento del rival)"};
constexpr Phrase ask_clue{"Its clue for {}:", "Su respuesta a {}:"};
constexpr Phrase ask_guess{"Its guess:", "Su intento:"};
constexpr Phrase last_chance{"This is its last chance. If it has ended without guessing, type none.",
                             "Es su última oportunidad. Si ha terminado sin hacer un intento, escribe nada."};

constexpr Phrase not_a_secret{"That is not a valid secret: {}.", "Ese secreto no es válido: {}."};
constexpr Phrase not_a_guess{"{} is not a valid guess: {}.", "{} no es un intento válido: {}."};
constexpr Phrase not_a_clue{"{} is not a clue such as 1H 2M.", "{} no es una respuesta como 1H 2M."};
constexpr Phrase untrue_clue{
    "{} is not the true clue for {}. If it is the secret that was mistyped, type quit: on resume this game starts "
    "again.",
    "{} no es la respuesta correcta a {}. Si lo que se tecleó mal es el secreto, escribe salir: al reanudar, esta "
    "partida empieza de nuevo."};
constexpr Phrase a_fault{"That is a fault ({}).", "Eso es una falta ({})."};
constexpr Phrase confirm_shown{"Did it really show that? (yes/no)", "¿De verdad lo ha mostrado? (sí/no)"};
constexpr Phrase confirm_declared{"Record it? (yes/no)", "¿La anoto? (sí/no)"};
constexpr Phrase confirm_waiver{"It then loses the game. Record that? (yes/no)",
                                "Entonces pierde la partida. ¿Lo anoto? (sí/no)"};

constexpr Phrase won{"Game over: it has won.", "Fin de la partida: ha ganado."};
constexpr Phrase lost{"Game over: it has lost.", "Fin de la partida: ha perdido."};
constexpr Phrase tied{"Game over: a tie.", "Fin de la partida: empate."};
constexpr Phrase cut_short{"The game ends here.", "La partida termina aquí."};

constexpr Phrase help{
    "Enter what the machine shows. Or type crash if it has stopped with an error, timeout if it has used up its time, "
    "or quit to stop the tournament, which can be resumed.",
    "Escribe lo que muestra la máquina. O escribe error si se ha parado con un error, tiempo si ha agotado su tiempo, "
    "o salir para detener el torneo, que se puede reanudar."};

}  // namespace arbitro::operator_phrases
