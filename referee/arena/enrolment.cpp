#include "referee/arena/enrolment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "protocol/text.hpp"
#include "referee/arena/refusal.hpp"

namespace arbitro::arena {
namespace {

/// Who a list's people are among the members.
class Register {
public:
    Register(const Reading& db, const std::vector<classroom::Listed>& people) {
        for (const classroom::Listed& person : people) ids_listed_.insert(person.id);
        ids_listed_.erase("");
        for (const Member& member : all_members(db)) {
            by_name_[likeness_of(member.name)] = member;
            if (!member.platform_id.empty()) by_id_[member.platform_id] = member;
        }
    }

    /// The member that a person is or may be, or else one with no id and the name that they are to have.
    Member place(const classroom::Listed& person) {
        const std::string name = member_name(person.name);
        if (const auto known = by_id_.find(person.id); known != by_id_.end()) {
            const std::string held = likeness_of(known->second.name);
            if (held == likeness_of(name) || held.starts_with(likeness_of(name) + '(')) return known->second;
            throw Refusal(409,
                          {"the list gives the id of {} to {}. Is it the sheet of another task? If they are one "
                           "person, write the first name in it",
                           "la lista da el identificador de {} a {}. ¿Es la hoja de otra tarea? Si son la misma "
                           "persona, escribe en ella el primer nombre"},
                          quote(known->second.name), quote(name));
        }
        for (int& number = namesakes_[likeness_of(name)];;) {
            const std::string own = ++number == 1 ? name : fmt::format("{} ({})", name, number);
            if (!placed_.insert(likeness_of(own)).second) continue;
            const auto holder = by_name_.find(likeness_of(own));
            if (holder == by_name_.end()) return {.name = own};
            if (!ids_listed_.contains(holder->second.platform_id)) return holder->second;
        }
    }

private:
    std::map<std::string, Member> by_name_;
    std::map<std::string, Member> by_id_;
    std::set<std::string> ids_listed_;
    std::set<std::string> placed_;
    std::map<std::string, int> namesakes_;
};

}  // namespace

Enrolment enrol(Writing& db, const std::vector<classroom::Listed>& people, bool again) {
    Register known(db, people);
    Enrolment done;
    std::vector<std::string> taken;
    for (const classroom::Listed& person : people) {
        Member member = known.place(person);
        if (member.id != 0 && !again) {
            (!person.id.empty() && person.id == member.platform_id ? done.passed_over : taken).push_back(member.name);
            continue;
        }
        if (!person.id.empty()) member.platform_id = person.id;
        done.invited.push_back(member.id != 0 ? give_new_key(db, member) : invite(db, member.name, person.id));
        done.invited.back().email = person.email;
    }
    if (taken.empty()) return done;
    const char* more = taken.size() > 10 ? "…" : "";
    taken.resize(std::min<std::size_t>(taken.size(), 10));
    throw Refusal(409,
                  {"nobody was invited, since these are members already: {}{}. Leave them out, and give a namesake a "
                   "name that tells them apart",
                   "no se ha invitado a nadie, porque ya participan: {}{}. Quítalos de la lista y, si son otras "
                   "personas, dales un nombre que las distinga"},
                  fmt::to_string(fmt::join(taken, "; ")), more);
}

Table links_table(const std::vector<Invitation>& invited, const std::string& url) {
    Table table({{"name"}, {"id"}, {"email"}, {"link"}});
    for (const Invitation& one : invited) table.add_row({one.name, one.id, one.email, one.link(url)});
    return table;
}

}  // namespace arbitro::arena
