#include "referee/entries/languages/table.hpp"

#include <algorithm>

namespace arbitro {

const std::vector<SourceLanguage>& source_languages() {
    using enum SourceLanguage::Encoding;
    static const std::vector<SourceLanguage> table{
        {.name = "basic", .extensions = {"bas"}},
        {.name = "c",
         .extensions = {"c"},
         .main = "main",
         .modules = {"so"},
         .tools = {{{"cc", "gcc", "clang"}, "sound.c", "#include <stdio.h>\nint main(void) { return puts(\"\"); }\n"},
                   {{"cmake", "make"}, "--version"}},
         .builders = {"cmake", "gcc", "make"},
         .settings = {"/etc/clang"},
         // A program built with a sanitizer would refuse to start after any other library.
         .confined = "ASAN_OPTIONS=verify_asan_link_order=0"},
        {.name = "cpp",
         .extensions = {"cpp", "cc", "cxx"},
         .main = "main",
         .tools = {{{"c++", "g++", "clang++"},
                    "sound.cpp",
                    "#include <vector>\nint main() { return std::vector<int>(1)[0]; }\n"}},
         .builders = {"g++"}},
        {.name = "csharp",
         .extensions = {"cs"},
         .build = "mcs -optimize+ -out:bot.exe {file}",
         .command = "mono bot.exe",
         .optional = true,
         .encoding = utf8,
         .main = "Main",
         .modules = {"dll"},
         .tools = {{{"mcs"}, "sound.cs", "class Sound { static void Main() {} }\n"},
                   {{"mono"}, "--version"},
                   {{"dotnet"}, "--list-runtimes"}},
         .settings = {"/etc/{mono,dotnet}"},
         .heap = {{"MONO_GC_PARAMS=soft-heap-limit={0}m", false, "System.OutOfMemoryException"},
                  {"DOTNET_GCHeapHardLimit={1:#x}", false, "Out of memory.\n"},
                  // These want a memfd and a socket, which the sandbox does not give.
                  {"DOTNET_EnableWriteXorExecute=0"},
                  {"DOTNET_EnableDiagnostics=0"}}},
        {.name = "go",
         .extensions = {"go"},
         .optional = true,
         .encoding = utf8,
         .main = "main",
         .modules = {"go"},
         .tools =
             {{{"go"}, "build sound.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println() }\n", "version"}},
         .heap = {{"GOMEMLIMIT={0}MiB"}}},
        {.name = "haskell",
         .extensions = {"hs"},
         .build = "ghc -O -o bot {file}",
         .command = "./bot",
         .optional = true,
         .encoding = utf8,
         .modules = {"hs"},
         .tools = {{{"ghc"}, "sound.hs", "main = return ()\n"}},
         .settings = {"/var/lib/ghc"}},
        {.name = "java",
         .extensions = {"java"},
         .encoding = utf8,
         .main = "main",
         .modules = {"java", "class", "jar"},
         .tools = {{{"java"}, "-version"}, {{"javac"}, "Sound.java", "class Sound {}\n"}},
         .settings = {"/etc/{java*,crypto-policies,groovy,jython,scala*}", "/etc/maven/{m2.conf,logging}"},
         // Without its performance data, Java leaves /tmp alone.
         .heap = {{"JAVA_TOOL_OPTIONS=-XX:-UsePerfData -Xmx{0}m", true, "java.lang.OutOfMemoryError: Java heap",
                   "Picked up JAVA_TOOL_OPTIONS: -XX:-UsePerfData"}},
         .confined = "JAVA_TOOL_OPTIONS=-Djava.io.tmpdir='{0}' -Duser.home='{0}'"},
        {.name = "javascript",
         .extensions = {"js", "mjs", "cjs"},
         .encoding = utf8,
         .modules = {"js", "mjs", "cjs", "wasm"},
         .manifests = {"package.json", ".nvmrc"},
         .tools = {{{"node", "nodejs"}, "-e 0"}, {{"deno"}}},
         .settings = {"/etc/ssl/openssl.cnf"},
         .heap = {{"NODE_OPTIONS=--max-old-space-size={0}", true, "JavaScript heap out of memory"}}},
        {.name = "julia", .extensions = {"jl"}, .modules = {"jl"}, .tools = {{{"julia"}}}, .settings = {"/etc/julia"}},
        {.name = "kotlin", .extensions = {"kt"}, .main = "main", .settings = {"/etc/kotlin*"}},
        {.name = "lua",
         .extensions = {"lua"},
         .command = "lua {file}",
         .optional = true,
         .modules = {"lua"},
         .tools = {{{"lua", "luajit"}, "-e x=0", "", "-v"}}},
        {.name = "pascal", .tools = {{{"fpc"}, "sound.pas", "begin end.\n"}}, .settings = {"/etc/fpc*.cfg"}},
        {.name = "perl",
         .extensions = {"pl"},
         .command = "perl {file}",
         .optional = true,
         .modules = {"pl", "pm"},
         .tools = {{{"perl"}, "-e 0"}}},
        {.name = "php",
         .extensions = {"php"},
         .command = "php {file}",
         .optional = true,
         .modules = {"php"},
         .tools = {{{"php"}, "-r ;"}},
         .settings = {"/etc/{php.ini,php.d,php/*/cli,php/*/mods-available}"}},
        {.name = "python",
         .extensions = {"py"},
         .encoding = utf8_unless_declared,
         .modules = {"py"},
         .manifests = {".python-version"},
         .tools = {{{"python", "pypy"}, "-c pass"}},
         // Or every bot with a module would write beside it, and so pay for a new sandbox each time.
         .confined = "PYTHONDONTWRITEBYTECODE=1"},
        {.name = "r",
         .modules = {"r"},
         .settings = {"/etc/R/{Makeconf,Renviron,Rprofile.site,javaconf,ldpaths,repositories}"}},
        {.name = "ruby",
         .extensions = {"rb"},
         .command = "ruby {file}",
         .optional = true,
         .encoding = utf8_unless_declared,
         .modules = {"rb"},
         .tools = {{{"ruby"}, "-e 0"}},
         .settings = {"/var/lib/gems"}},
        {.name = "rust",
         .extensions = {"rs"},
         .encoding = utf8,
         .main = "main",
         .tools = {{{"rustc"}, "sound.rs", "fn main() {}\n"}, {{"cargo"}, "--version"}},
         .builders = {"cargo"}},
        {.name = "shell", .extensions = {"sh"}, .modules = {"sh"}, .manifests = {".tool-versions"}},
        {.name = "others",
         .settings = {"/etc/{common-lisp,gnucobol,ldc2.conf,nim,ocaml,ocamlfind.conf,octave.conf,racket,sbclrc,tcltk}",
                      "/var/lib/{agda,chicken,gap,ocaml,perl6}"}}};
    return table;
}

const SourceLanguage& language_of(const Path& file) {
    static const SourceLanguage unknown;
    const std::string extension = extension_of(file);
    for (const SourceLanguage& language : source_languages()) {
        if (std::ranges::count(language.extensions, extension) > 0) return language;
    }
    return unknown;
}

bool is_module(const Path& file) {
    return std::ranges::any_of(source_languages(), [extension = extension_of(file)](const SourceLanguage& language) {
        return std::ranges::count(language.modules, extension) > 0;
    });
}

std::string tool_family(const Path& tool) {
    const std::string name = tool.filename();
    return name.substr(0, name.find_last_not_of("0123456789.-") + 1);
}

const Tool& tool_at(const Path& executable) {
    static const Tool unknown;
    const std::string family = tool_family(executable);
    for (const SourceLanguage& language : source_languages()) {
        for (const Tool& tool : language.tools) {
            if (std::ranges::count(tool.names, family) > 0) return tool;
        }
    }
    return unknown;
}

}  // namespace arbitro
