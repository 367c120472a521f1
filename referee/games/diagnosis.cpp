#include "referee/games/diagnosis.hpp"

#include <array>
#include <stdexcept>

#include "referee/seats/faults.hpp"

namespace arbitro {
namespace {

constexpr auto diagnoses = std::to_array<Diagnosis>({
    {"build",
     {"No program could be built from what was handed in.", "No se pudo construir un programa con lo entregado."},
     {"Hand in the source of one program, alone or in a zip with no password. If the compiler "
      "complains, mend its first error. If it is unclear what to run, add a bot.toml with a line such "
      "as command = \"python3 bot.py\".",
      "Entrega el código fuente de un solo programa, suelto o en un zip sin contraseña. Si el "
      "compilador protesta, corrige su primer error. Si no está claro qué ejecutar, añade un bot.toml "
      "con una línea como command = \"python3 bot.py\"."}},
    {"crash_at_start",
     {"The program ended before it showed its secret.", "El programa terminó antes de mostrar su secreto."},
     {"The end of its log usually says why: a syntax error, or a module or a file that you did "
      "not hand in.",
      "El final de su registro suele decir por qué: un error de sintaxis, o un módulo o un archivo "
      "que no entregaste."}},
    {"crash",
     {"The program ended in the middle of a game.", "El programa terminó en mitad de una partida."},
     {"The end of its log usually names the file and the line: mend that first. A program must go on playing until "
      "its input ends.",
      "El final de su registro suele indicar el archivo y la línea: corrige eso primero. Un programa debe seguir "
      "jugando hasta que se acabe su entrada."}},
    {"function_load",
     {"Your file failed as it was loaded, before your function was called.",
      "Tu archivo falló al cargarse, antes de que se llamara a tu función."},
     {"Mend the line that is named, and hand in every module and file that it needs. Take out any code that plays or "
      "runs tests by itself.",
      "Corrige la línea indicada y entrega todos los módulos y archivos que necesita. Quita el código que juegue o "
      "haga pruebas por su cuenta."}},
    {"function_crash",
     {"Your function stopped with an error.", "Tu función se detuvo con un error."},
     {"Mend the line that is named. The function is called for every guess of many games, and the history is empty "
      "at the start of each. It must return its guess, without reading input or exiting.",
      "Corrige la línea indicada. Se llama a la función en cada intento de muchas partidas, y el historial está vacío "
      "al empezar cada una. Debe devolver su intento, sin leer la entrada ni terminar el programa."}},
    {"function_return",
     {"Your function did not return a valid code.", "Tu función no devolvió un código válido."},
     {"Every way through it must end in a return of the guess, as a string. Printing it is not enough. "
      "Check its length, which digits it uses, and whether they may repeat.",
      "Todos sus caminos deben acabar en un return del intento, como cadena. No basta con imprimirlo. "
      "Comprueba su longitud, qué cifras usa y si pueden repetirse."}},
    {"function_timeout",
     {"Your function did not return in time.", "Tu función no terminó a tiempo."},
     {"Look for a loop that never ends, as when no code fits the clues. If it is just slow, weigh a sample of the "
      "guesses while many codes are left.",
      "Busca un bucle que no acabe nunca, como cuando ningún código encaja con las pistas. Si solo es lenta, evalúa "
      "una muestra de los intentos mientras queden muchos códigos."}},
    {"silent_at_start",
     {"The program's secret did not arrive in time.", "El secreto del programa no llegó a tiempo."},
     {"Most likely it does not flush its output. Use print(…, flush=True) in Python, "
      "fflush(stdout) in C or std::endl in C++, after every line. And it must speak first, before "
      "it reads.",
      "Lo más probable es que no vacíe su salida. Usa print(…, flush=True) en Python, "
      "fflush(stdout) en C o std::endl en C++, tras cada línea. Y debe hablar primero, antes de "
      "leer."}},
    {"timeout",
     {"The program did not answer in time.", "El programa no respondió a tiempo."},
     {"Flush the output after every line, and do not wait for input when it is your turn. If it is "
      "just slow, weigh a sample of the guesses while many codes are left.",
      "Vacía la salida tras cada línea y no esperes entrada cuando te toque hablar. Si solo es lento, "
      "evalúa una muestra de los intentos mientras queden muchos códigos."}},
    {"illegal_secret",
     {"The program's secret was not a valid code.", "El secreto del programa no era un código válido."},
     {"Check its length, which digits it uses, and whether they may repeat.",
      "Comprueba su longitud, qué cifras usa y si pueden repetirse."}},
    {"illegal_guess",
     {"One of the program's guesses was not a valid code.",
      "Uno de los intentos del programa no era un código válido."},
     {"Guesses follow the same rules as secrets: check their length, which digits they use, and "
      "whether those may repeat.",
      "Los intentos siguen las mismas reglas que los secretos: comprueba su longitud, qué cifras usan "
      "y si pueden repetirse."}},
    {"wrong_clue",
     {"The program gave a false clue about its own secret.",
      "El programa dio una pista falsa sobre su propio secreto."},
     {"M counts digits in the right place, and H counts right digits in the wrong place. No digit "
      "counts as both. Work out the dialogue's last clue by hand, and compare.",
      "M (muertos) cuenta las cifras en su sitio, y H (heridos) las cifras correctas fuera de su "
      "sitio. Ninguna cuenta dos veces. Calcula a mano la última pista del diálogo y compara."}},
    {"protocol",
     {"The program printed a line that was not the one due.",
      "El programa escribió una línea que no era la que tocaba."},
     {"Standard output is for the referee alone. Send greetings, prompts and debugging text to "
      "standard error, or start their lines with #.",
      "La salida estándar es solo para el árbitro. Manda los saludos, las preguntas y los mensajes de "
      "depuración a la salida de error, o empieza sus líneas con #."}},
    {"resource",
     {"The program passed a limit on memory, processes or output.",
      "El programa superó un límite de memoria, de procesos o de salida."},
     {"Keep only the codes that still fit, not a table of every pair of codes, and print less.",
      "Guarda solo los códigos que aún encajan, no una tabla con todos los pares, y escribe menos."}},
    {"unsolved",
     {"The program did not find the secret within the guesses allowed.",
      "El programa no encontró el secreto con los intentos permitidos."},
     {"Use the clues. A code can be the secret only if each of your earlier guesses would have got the very same clue "
      "against it. Keep those codes, and guess one of them.",
      "Usa las pistas. Un código solo puede ser el secreto si cada uno de tus intentos anteriores habría recibido "
      "contra él la misma pista. Quédate con esos códigos y prueba uno de ellos."}},
    {"repetition",
     {"Your program's secrets or first guesses repeat too often.",
      "Los secretos o los primeros intentos de tu programa se repiten demasiado."},
     {"Draw both at random in each game, from a generator seeded with ARBITRO_SEED, which is a 64-bit number.",
      "Elige ambos al azar en cada partida, con un generador cuya semilla sea ARBITRO_SEED, un número de 64 bits."}},
    {"machine",
     {"The arena's machine failed each time that it tried this version.",
      "La máquina de la arena falló cada vez que intentó probar esta versión."},
     {"Tell the organiser, who can see why and have it examined again.",
      "Avisa a quien organiza la arena, que puede ver la causa y repetir el examen."}},
});

}  // namespace

const Diagnosis& diagnosis_of(FaultKind kind, bool started) {
    if (!started && kind == FaultKind::crash) return diagnosis_named("crash_at_start");
    return diagnosis_named(!started && kind == FaultKind::timeout ? "silent_at_start" : name_of(kind));
}

const Diagnosis& diagnosis_of(const Fault& fault, bool started) {
    if (!fault.detail.starts_with(faults::of_a_function) || fault.kind == FaultKind::resource)
        return diagnosis_of(fault.kind, started);
    return diagnosis_named(!started                           ? "function_load"
                           : fault.kind == FaultKind::crash   ? "function_crash"
                           : fault.kind == FaultKind::timeout ? "function_timeout"
                                                              : "function_return");
}

const Diagnosis& diagnosis_named(std::string_view name) {
    return diagnoses.at(std::ranges::find(diagnoses, name, &Diagnosis::name) - diagnoses.begin());
}

}  // namespace arbitro
