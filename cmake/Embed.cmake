# Script behind arbitro_embed(): writes OUTPUT, a source file in which FUNCTION returns the files NAMES of FOLDER.
set(rows "")
foreach(name ${NAMES})
    file(READ ${FOLDER}/${name} hex HEX)
    file(SIZE ${FOLDER}/${name} size)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
    string(APPEND rows "        {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"base/embedded.hpp\"
namespace arbitro {
EmbeddedFiles ${FUNCTION}() {
    static constexpr EmbeddedFile files[] = {
${rows}    };
    return files;
}
}
")
