#include "referee/tournament/rulings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "brackets/amendment.hpp"
#include "brackets/pseudonyms.hpp"
#include "protocol/text.hpp"
#include "referee/entries/languages/runtimes.hpp"
#include "referee/entries/source_shape.hpp"
#include "referee/tournament/creation.hpp"
#include "referee/tournament/roster.hpp"
#include "results/game_lines.hpp"
#include "results/public_files.hpp"

namespace arbitro {
namespace {

Path folder_of_ruling(const Path& folder, std::size_t number) {
    return folder / "rulings" / std::to_string(number);
}

/// A match's logs and screens are named "3.12-…", and its next playing must not show them as its own.
void set_aside_undone_files(const Path& folder, const std::vector<RulingEffect>& effects) {
    std::map<MatchId, int> undone_by;
    for (const RulingEffect& effect : effects) {
        for (const MatchId id : effect.undone) undone_by[id] = effect.number;
    }
    for (const char* kind : {"logs", "screens"}) {
        for (const Path& file : children_of(folder / kind)) {
            const std::string name = file.filename();
            const std::optional<MatchId> id = MatchId::parse(name.substr(0, name.find('-')));
            if (!id || !undone_by.contains(*id)) continue;
            const Path aside = folder_of_ruling(folder, undone_by[*id]) / "superseded";
            make_folder(aside);
            if (::rename(file.c_str(), (aside / name).c_str()) != 0) fail_system("move " + shown(file));
        }
    }
}

RulingEffect effect_of(const Amendment& amendment, const Bracket& before, const Store& store) {
    RulingEffect effect{.number = static_cast<int>(amendment.setup.rulings.size()), .undone = amendment.undone};
    for (const MatchId id : amendment.setup.rulings.back().superseded) {
        const Pairing& pairing = *before.find(id);
        UndoneMatch match{id, {before.name_of(pairing.players[0]), before.name_of(pairing.players[1])}, pairing.result};
        for (const MatchPlan& range : ranges_of(pairing.plan)) {
            if (const auto unit = store.get({id, range.first_game})) match.games += std::ssize(lines_of(unit->games));
        }
        effect.superseded.push_back(std::move(match));
    }
    return effect;
}

}  // namespace

Rulings::Copies::~Copies() {
    if (kept || path.empty()) return;
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
    std::filesystem::remove(path.parent_path(), ignored);
}

Rulings::Rulings(Ledger& ledger, std::vector<RulingRequest> requests, RulingSettings settings, const Context& context)
    : ledger_(ledger),
      folder_(std::filesystem::canonical(ledger.folder())),
      requests_(std::move(requests)),
      settings_(std::move(settings)),
      sandbox_(settings_.sandbox.value_or(sandbox_mode_in(ledger.store()))) {
    refuse_store_behind_its_games(ledger_);
    name_entrants();
    // What makes no sense is refused before anything is built.
    if (requests_.empty() || !std::ranges::all_of(requests_, &RulingRequest::downloaded)) work_out();
    if (std::ranges::none_of(requests_, [](const RulingRequest& request) { return request.entry.has_value(); })) return;
    build(context);
    work_out();
}

// Rulings are published, so they go by public names.
void Rulings::name_entrants() {
    const Setup& setup = ledger_.bracket().setup();
    Pseudonyms pseudonyms(setup);
    std::set<std::string> subjects;
    for (auto& [ruling, entry, downloaded] : requests_) {
        const EntrantId id = ruling.match ? nobody : setup.entrant_named(ruling.entrant);
        const std::string subject = ruling.match   ? "match " + ruling.match->text()
                                    : id == nobody ? quote(ruling.entrant)
                                                   : quote(setup.entrants[id].private_name());
        if (!subjects.insert(subject).second) throw InputError(subject + " is in two of these changes");
        if (id != nobody && ruling.kind != RulingKind::add) {
            ruling.entrant = setup.entrants[id].name;
            if (!entry) continue;
            entry->entrant.name = ruling.entrant;
            entry->entrant.real_name = setup.entrants[id].real_name;
            if (entry->entrant.real_name) entry->entrant.author.reset();
        } else if (id == nobody && ruling.kind == RulingKind::add && entry->program.kind != Program::Kind::house) {
            pseudonyms.rename(entry->entrant);
            ruling.entrant = entry->entrant.name;
        }
    }
}

void Rulings::work_out() {
    const Bracket* bracket = &ledger_.bracket();
    std::unique_ptr<Bracket> amended;
    std::vector<MatchId> begun = ledger_.store().matches_begun();
    effects_.clear();
    for (const RulingRequest& request : requests_) {
        Ruling ruling = request.ruling;
        if (bracket->finished()) ruling.salt = random_seed();
        Amendment amendment =
            amend(*bracket, std::move(ruling),
                  request.entry ? std::optional(request.entry->public_entrant()) : std::nullopt, begun);
        if (amendment.setup.entrants.size() > max_entrants)
            throw InputError(fmt::format("the limit is {} entrants", max_entrants));
        effects_.push_back(effect_of(amendment, *bracket, ledger_.store()));
        std::erase_if(begun, [&](MatchId id) { return std::ranges::binary_search(amendment.undone, id); });
        auto next = std::make_unique<Bracket>(std::move(amendment.setup));
        for (const MatchId id : begun) {
            if (const std::optional<MatchResult>& result = bracket->find(id)->result) next->record(id, *result);
        }
        amended = std::move(next);
        bracket = amended.get();
    }
    setup_ = bracket->setup();
    for (const auto& [name, adjustment] : settings_.adjustments) {
        const EntrantId id = setup_.entrant_named(name);
        if (id == nobody) throw InputError("there is no entrant named " + quote(name));
        if (has_withdrawn(setup_, setup_.entrants[id].name))
            throw InputError(quote(name) + " has withdrawn, and has no mark");
        if (std::abs(adjustment.points) > setup_.marking.top)
            throw InputError(
                fmt::format("--adjust is out of this exam's own top mark, which is {}", setup_.marking.top));
        setup_.entrants[id].adjustments.push_back(adjustment);
    }
}

void Rulings::build(const Context& context) {
    const Setup& before = ledger_.bracket().setup();
    const Roster roster(ledger_.store(), folder_, before.entrants.size());
    hidden_ = roster.hidden();
    hidden_.insert(settings_.hidden.begin(), settings_.hidden.end());
    std::vector<Entry> entries;
    for (const RulingRequest& request : requests_) {
        if (!request.entry) continue;
        const Entry& entry = entries.emplace_back(*request.entry);
        if (entry.program.directory == folder_ && sandbox_ != SandboxMode::off) {
            throw InputError(
                "a bot cannot run in the tournament's folder, since none may see it; give the ruling from another "
                "folder");
        }
        if (request.ruling.kind != RulingKind::replace) continue;
        // A new program may hold or import the files of the old one.
        const Path& place = entry.submission ? entry.submission->source : entry.program.directory;
        for (const Path& own : roster.private_paths(before.entrant_named(request.ruling.entrant))) {
            if (!place.empty() && is_within(own, place)) hidden_.erase(own);
        }
    }

    copies_.path =
        folder_of_ruling(settings_.dry_run ? rehearsal_.emplace().path() : folder_, before.rulings.size() + 1);
    std::error_code ignored;
    std::filesystem::remove_all(copies_.path, ignored);
    build_entries(entries, copies_.path, hidden_, {sandbox_, settings_.jobs}, context);
    throw_if_stopped(context.stop);

    FileHasher hasher;
    auto built = entries.begin();
    std::vector<RulingRequest> standing;
    for (RulingRequest& request : requests_) {
        if (request.entry) {
            Entry& entry = *request.entry = std::move(*built++);
            require_board_for(entry.program, before.rules.variant);
            entry.entrant.fingerprint = hasher.fingerprint(entry, folder_);
            if (before.rules.is_exam()) entry.entrant.shape = shape_of(entry);
            const std::optional<Fault>& fault = entry.entrant.build_fault;
            if (fault && !request.downloaded) {
                throw InputError(fmt::format("{} does not build, so nothing was changed: {}\n{}",
                                             quote(entry.entrant.private_name()), fault->detail, build_output(entry)));
            }
            if (fault && request.ruling.kind == RulingKind::replace) {
                passed_over_.push_back(entry.entrant);
                continue;
            }
        }
        standing.push_back(std::move(request));
    }
    requests_ = std::move(standing);
}

std::vector<Entry> Rulings::new_programs() const {
    std::vector<Entry> entries;
    for (const RulingRequest& request : requests_) {
        if (request.entry && !request.entry->entrant.build_fault) entries.push_back(*request.entry);
    }
    return entries;
}

std::shared_ptr<const Sandbox> Rulings::open_their_sandbox(const Context& context) const {
    HiddenPaths hidden = hidden_;
    if (rehearsal_) hidden.insert(rehearsal_->path());
    for (const Entry& entry : new_programs()) hide_entry(hidden, entry.program, entry.sources);
    return open_sandbox(sandbox_, hidden, context);
}

void Rulings::commit() {
    if (effects_.empty() && settings_.adjustments.empty()) return;
    Store& store = ledger_.store();
    const FolderOwners owners(new_programs(), hidden_);
    FileHasher hasher;
    for (const RulingRequest& request : requests_) {
        if (!request.entry) continue;
        Roster::put(store, folder_, setup_.entrant_named(request.ruling.entrant), *request.entry, owners, hasher,
                    request.downloaded);
    }
    Roster::add_hidden(store, settings_.hidden);
    for (const RulingEffect& effect : effects_) {
        for (const MatchId id : effect.undone) store.supersede(id, effect.number);
    }
    store.put_setup(setup_);
    copies_.kept = true;  // A commit that fails may have got through.
    store.commit();
    set_aside_undone_files(folder_, effects_);
    ledger_ = Ledger(ledger_.folder(), Database::Mode::write);
    PublicFiles(ledger_).update_site();
}

}  // namespace arbitro
