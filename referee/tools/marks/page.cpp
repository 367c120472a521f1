#include "referee/tools/marks/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "protocol/text.hpp"
#include "results/game_lines.hpp"

namespace arbitro::marks {
namespace {

constexpr std::string_view page_style = R"(
body { font: 16px/1.5 system-ui, sans-serif; color: #1d232a; background: #fff; max-width: 46rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin: 0; overflow-wrap: anywhere }
h2 { font-size: 1.2rem; margin: 2rem 0 .5rem; border-bottom: 1px solid #d5dae0 }
h3 { font-size: 1rem; margin: 1rem 0 .3rem }
.mark { font-size: 1.3rem; margin: .5rem 0; color: #56606b }
.mark b { font-size: 2.6rem; color: #17549a }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { text-align: left; vertical-align: top; padding: .2rem .6rem .2rem 0 }
thead th { border-bottom: 1px solid #d5dae0; vertical-align: bottom }
.costly td { border-bottom: 1px solid #eceff2 }
.bars { table-layout: fixed; font-size: .9rem }
.bars th:first-child { width: 4.5rem }
.bars td { white-space: nowrap }
.bars i { display: inline-block; height: .8rem; margin-right: .3rem; background: #a7b0ba; print-color-adjust: exact }
.bars td:nth-child(2) i { background: #17549a }
pre { background: #f3f5f7; padding: .6rem; font-size: .85rem; overflow-x: auto; margin: 0 }
.wide { overflow-x: auto }
.detail { overflow-wrap: anywhere }
code { white-space: nowrap }
.cure { border-left: 4px solid #b4480b; padding-left: .8rem }
)";

std::string html_text(std::string_view text) {
    std::string out;
    for (const char c : printable_lines(text)) {
        out += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : c == '"' ? "&quot;" : std::string(1, c);
    }
    return out;
}

/// With the middle left out of a long text: a compiler's first error comes first, and a crash's cause last.
std::string ends_of(std::string_view text) {
    constexpr std::size_t at_each_end = 25;
    const std::vector<std::string_view> lines = lines_of(text);
    std::string out;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const bool kept = at < at_each_end || at + at_each_end >= lines.size();
        if (kept) out.append(lines[at].substr(0, 400)) += '\n';
        if (!kept && at == at_each_end) out += "…\n";
    }
    return out;
}

class Page {
public:
    Page(const Mark& mark, const Scale& scale, const Language& language) : mark_(mark), scale_(scale), say_(language) {}

    std::string html(const GamesReview& review, const std::string& exam) {
        const std::string id = mark_.entrant->id.value_or("");
        const std::string subtitle = exam + (exam.empty() || id.empty() ? "" : " · ") + id;
        out_ = fmt::format(
            "<!doctype html>\n<html lang=\"{0}\">\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
            "<title>{1}</title>\n<style>{2}</style>\n<h1>{1}</h1>\n<div>{3}</div>\n"
            "<p class=\"mark\"><b>{4}</b> / {5}</p>\n",
            say_({"en", "es"}), html_text(mark_.name()), page_style, html_text(subtitle), decimal(*mark_.mark, 2),
            plain(scale_.grading.top));
        if (mark_.entrant->real_name) {
            add("p", {"In the public results you are <b>{}</b>.", "En los resultados públicos eres <b>{}</b>."},
                html_text(mark_.entrant->name));
        }
        add_reckoning();
        if (mark_.evidence) add_fault(*mark_.evidence);
        if (!mark_.earns_nothing()) {
            add_histogram(review.histogram);
            add_costliest(review.costliest);
        }
        return out_ + "</html>\n";
    }

private:
    std::string localised(std::string number) const {
        std::ranges::replace(number, '.', say_({".", ","})[0]);
        return number;
    }
    std::string decimal(double number, int places) const { return localised(fmt::format("{:.{}f}", number, places)); }
    std::string plain(double number) const { return localised(fmt::format("{}", number)); }

    /// The fields are HTML already.
    template <typename... Fields>
    void add(std::string_view tag, const Phrase& phrase, const Fields&... fields) {
        out_ += fmt::format("<{0}>{1}</{0}>\n", tag, say_(phrase, fields...));
    }

    void add_text_block(const Phrase& heading, const std::string& text) {
        if (text.empty()) return;
        add("h3", heading);
        out_ += "<pre>" + html_text(ends_of(text.substr(0, text.find_last_not_of('\n') + 1))) + "</pre>\n";
    }

    void add_reckoning() {
        const Standing& row = mark_.standing;
        add("h2", {"How your mark arose", "De dónde sale tu nota"});
        if (mark_.earns_nothing()) {
            return add("p", {"Your program did not get through the exam, for the reason below. That earns 0.",
                             "Tu programa no pudo completar el examen, por el motivo que sigue. Eso da un 0."});
        }
        add("p",
            {"Your program played {} games, against the same secrets as everyone else's. Its score is <b>{}</b>: its "
             "mean number of guesses, with the luck of each clue taken out. Lower is better. A game that is unsolved "
             "or lost to a fault counts as {} guesses.",
             "Tu programa jugó {} partidas, con los mismos secretos que todos los demás. Su puntuación es <b>{}</b>: "
             "su media de intentos, descontada la suerte de cada pista. Cuanto más baja, mejor. Una partida sin "
             "resolver o perdida por un fallo cuenta como {} intentos."},
            say_.count(row.tally.scores.games), decimal(*row.score(), 3), scale_.limit);
        add("p",
            {"A score of {} earns 0. Guessing any code that fits the clues (<i>consistent</i>) scores {} and earns {}. "
             "The strongest house bot (<i>deep</i>) scores {} and earns {}. Straight lines join these three.",
             "Una puntuación de {} da un 0. Probar cualquier código que encaje con las pistas (<i>consistent</i>) "
             "puntúa {} y da un {}. El mejor programa de la casa (<i>deep</i>) puntúa {} y da un {}. Entre esos tres "
             "puntos, la nota va en línea recta."},
            scale_.limit, decimal(scale_.consistent.score, 3), plain(scale_.grading.pass),
            decimal(scale_.deep.score, 3), plain(scale_.grading.top));
        if (mark_.entrant->late && scale_.grading.late_penalty > 0) {
            add("p", {"It was handed in late, which takes off {}.", "Se entregó con retraso, lo que resta {}."},
                plain(scale_.grading.late_penalty));
        }
        if (mark_.interval && (*mark_.interval)[0] < (*mark_.interval)[1]) {
            add("p",
                {"Other secrets would give a slightly different score. Its 95% interval is {} to {}, which on this "
                 "scale is "
                 "a mark of {} to {}.",
                 "Con otros secretos la puntuación sería algo distinta. Su intervalo del 95 % va de {} a {}, que en "
                 "esta escala es "
                 "una nota de {} a {}."},
                decimal((*row.score_interval())[0], 3), decimal((*row.score_interval())[1], 3),
                decimal((*mark_.interval)[0], 1), decimal((*mark_.interval)[1], 1));
        }
    }

    void add_fault(const Evidence& evidence) {
        const Diagnosis diagnosis = evidence.diagnosis();
        add("h2", {"What went wrong", "Qué falló"});
        out_ += "<p><b>" + html_text(say_(diagnosis.cause)) + "</b></p>\n";
        if (mark_.standing.tally.forfeited > 0) {
            add("p",
                {"Games lost to faults: {}. The first was game {}.",
                 "Partidas perdidas por fallos: {}. La primera fue la partida {}."},
                say_.count(mark_.standing.tally.forfeited), evidence.game);
        }
        out_ += "<p class=\"cure\">" + html_text(say_(diagnosis.cure)) + "</p>\n";
        add("h3", {"In the referee's words", "En palabras del árbitro (en inglés)"});
        out_ += "<p class=\"detail\" lang=\"en\">" + html_text(evidence.fault.detail) + "</p>\n";
        add_text_block({"The dialogue (&lt; from your program, &gt; to it)",
                        "El diálogo (&lt; lo que escribió tu programa, &gt; lo que recibió)"},
                       evidence.dialogue);
        add_text_block(evidence.fault.kind == FaultKind::build
                           ? Phrase{"The build's log", "El registro de la construcción"}
                           : Phrase{"Its log", "Su registro"},
                       evidence.log);
    }

    void add_histogram(const Histogram& own) {
        const std::array columns{&own, &scale_.consistent.histogram, &scale_.deep.histogram};
        double widest = 0;
        for (int guesses = 1; guesses <= scale_.limit; ++guesses) {
            for (const Histogram* column : columns) widest = std::max(widest, column->share(guesses));
        }
        add("h2", {"Guesses in each game", "Intentos por partida"});
        out_ += "<table class=\"bars\">";
        add("thead",
            {"<tr><th>Guesses<th>Yours<th>consistent<th>deep", "<tr><th>Intentos<th>El tuyo<th>consistent<th>deep"});
        for (int guesses = 1; guesses <= scale_.limit; ++guesses) {
            const auto shows = [&](const Histogram* column) { return column->share(guesses) >= 0.0005; };
            if (own.share(guesses) == 0 && std::ranges::none_of(columns, shows)) continue;
            out_ += fmt::format("<tr><th>{}", guesses);
            for (const Histogram* column : columns) {
                const double share = column->share(guesses);
                out_ += share == 0 ? "<td>"
                                   : fmt::format("<td><i style=\"width:{:.1f}%\"></i>{}%", 50 * share / widest,
                                                 decimal(100 * share, 1));
            }
            out_ += '\n';
        }
        out_ += "</table>\n";
    }

    void add_costliest(const std::vector<CostlyGuess>& guesses) {
        add("h2", {"Your costliest guesses", "Tus intentos más caros"});
        const long searched = std::min<long>(Reviewer::games_searched, mark_.standing.tally.scores.games);
        if (guesses.empty()) {
            return add("p",
                       {"In the first {} games, no guess stood out as a poor one.",
                        "En las primeras {} partidas, ningún intento destacó por malo."},
                       searched);
        }
        add("p",
            {"From the first {} games. A better guess splits the codes that still fit into more and smaller groups. "
             "The saving is an estimate of the guesses that it spares, on average.",
             "De las primeras {} partidas. Un intento mejor reparte los códigos que aún encajan en más grupos y más "
             "pequeños. El ahorro estima los intentos que evita, de media."},
            searched);
        out_ += "<div class=\"wide\"><table class=\"costly\">";
        add("thead", {"<tr><th>Game<th>Clues so far<th>Codes left<th>Your guess<th>Better<th>Saving",
                      "<tr><th>Partida<th>Pistas previas<th>Códigos posibles<th>Tu intento<th>Mejor<th>Ahorro"});
        for (const CostlyGuess& guess : guesses) {
            out_ += fmt::format("<tr><td>{}<td>", guess.game);
            for (const Move& move : std::span(guess.moves).first(guess.moves.size() - 1)) {
                out_ += fmt::format("<code>{} {}</code><br>", move.guess.view(), move.clue.text());
            }
            out_ += fmt::format("<td>{}<td><code>{}</code><td><code>{}</code><td>{}\n", say_.count(guess.codes),
                                guess.moves.back().guess.view(), guess.better.view(), decimal(guess.saving, 2));
        }
        out_ += "</table></div>\n";
    }

    const Mark& mark_;
    const Scale& scale_;
    const Language& say_;
    std::string out_;
};

}  // namespace

std::string feedback_page(const Mark& mark, const GamesReview& review, const Scale& scale, const std::string& exam,
                          const Language& language) {
    return Page(mark, scale, language).html(review, exam);
}

}  // namespace arbitro::marks
