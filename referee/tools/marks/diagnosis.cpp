#include "referee/tools/marks/diagnosis.hpp"

namespace arbitro::marks {

Diagnosis diagnosis_of(const Fault& fault, bool started) {
    switch (fault.kind) {
        case FaultKind::build:
            return {{"No program could be built from what was handed in.",
                     "No se pudo construir un programa con lo entregado."},
                    {"Hand in the source of one program, alone or in a zip with no password. If the compiler "
                     "complains, mend its first error. If it is unclear what to run, add a bot.toml with a line such "
                     "as command = \"python3 bot.py\".",
                     "Entrega el código fuente de un solo programa, suelto o en un zip sin contraseña. Si el "
                     "compilador protesta, corrige su primer error. Si no está claro qué ejecutar, añade un bot.toml "
                     "con una línea como command = \"python3 bot.py\"."}};
        case FaultKind::crash:
            if (!started) {
                return {{"The program ended before it showed its secret.",
                         "El programa terminó antes de mostrar su secreto."},
                        {"The end of its log usually says why: a syntax error, or a module or a file that you did "
                         "not hand in.",
                         "El final de su registro suele decir por qué: un error de sintaxis, o un módulo o un archivo "
                         "que no entregaste."}};
            }
            return {{"The program ended in the middle of a game.", "El programa terminó en mitad de una partida."},
                    {"The end of its log usually says where. Type the dialogue's lines into it to make it happen "
                     "again. It must go on playing until its input ends.",
                     "El final de su registro suele decir dónde. Tecléale las líneas del diálogo para reproducirlo. "
                     "Debe seguir jugando hasta que se acabe su entrada."}};
        case FaultKind::timeout:
            if (!started) {
                return {{"The program's secret did not arrive in time.", "El secreto del programa no llegó a tiempo."},
                        {"Most likely it does not flush its output. Use print(…, flush=True) in Python, "
                         "fflush(stdout) in C or std::endl in C++, after every line. And it must speak first, before "
                         "it reads.",
                         "Lo más probable es que no vacíe su salida. Usa print(…, flush=True) en Python, "
                         "fflush(stdout) en C o std::endl en C++, tras cada línea. Y debe hablar primero, antes de "
                         "leer."}};
            }
            return {{"The program did not answer in time.", "El programa no respondió a tiempo."},
                    {"Flush the output after every line, and do not wait for input when it is your turn. If it is "
                     "just slow, weigh a sample of the guesses while many codes are left.",
                     "Vacía la salida tras cada línea y no esperes entrada cuando te toque hablar. Si solo es lento, "
                     "evalúa una muestra de los intentos mientras queden muchos códigos."}};
        case FaultKind::illegal_secret:
            return {{"The program's secret was not a valid code.", "El secreto del programa no era un código válido."},
                    {"Check its length, which digits it uses, and whether they may repeat.",
                     "Comprueba su longitud, qué cifras usa y si pueden repetirse."}};
        case FaultKind::illegal_guess:
            return {{"One of the program's guesses was not a valid code.",
                     "Uno de los intentos del programa no era un código válido."},
                    {"Guesses follow the same rules as secrets: check their length, which digits they use, and "
                     "whether those may repeat.",
                     "Los intentos siguen las mismas reglas que los secretos: comprueba su longitud, qué cifras usan "
                     "y si pueden repetirse."}};
        case FaultKind::wrong_clue:
            return {{"The program gave a false clue about its own secret.",
                     "El programa dio una pista falsa sobre su propio secreto."},
                    {"M counts digits in the right place, and H counts right digits in the wrong place. No digit "
                     "counts as both. Work out the dialogue's last clue by hand, and compare.",
                     "M (muertos) cuenta las cifras en su sitio, y H (heridos) las cifras correctas fuera de su "
                     "sitio. Ninguna cuenta dos veces. Calcula a mano la última pista del diálogo y compara."}};
        case FaultKind::protocol:
            return {{"The program printed a line that was not the one due.",
                     "El programa escribió una línea que no era la que tocaba."},
                    {"Standard output is for the referee alone. Send greetings, prompts and debugging text to "
                     "standard error, or start their lines with #.",
                     "La salida estándar es solo para el árbitro. Manda los saludos, las preguntas y los mensajes de "
                     "depuración a la salida de error, o empieza sus líneas con #."}};
        case FaultKind::resource:
            break;
    }
    return {{"The program passed a limit on memory, processes or output.",
             "El programa superó un límite de memoria, de procesos o de salida."},
            {"Keep only the codes that still fit, not a table of every pair of codes, and print less.",
             "Guarda solo los códigos que aún encajan, no una tabla con todos los pares, y escribe menos."}};
}

}  // namespace arbitro::marks
