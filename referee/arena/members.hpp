#pragma once

// Who is in an arena, and their keys. The house bots are members with no key. Whatever is not met throws Refusal.

#include "referee/arena/arena.hpp"

namespace arbitro::arena {

/// The same for names that differ only in case, spacing, invisible characters or the form of a letter.
std::string likeness_of(const std::string& name);
/// As it is kept.
std::string member_name(std::string_view given);

struct Member {
    Id id = 0;
    std::string name;
    bool house = false;
    Moment joined = 0;
    int active = 0;           ///< A version's number, or 0.
    std::string platform_id;  ///< On a learning platform, or empty. For the organiser's eyes only.
};

/// The only time that a key is known: the store has its hash.
struct Invitation {
    std::string name;
    std::string key;
    std::string id;
    std::string email;  ///< It is not kept.

    /// The key is in the fragment, which a browser sends to no server.
    std::string link(const std::string& url) const { return url + "#key=" + key; }
};

/// The name must be free.
Invitation invite(Writing& db, std::string_view name, const std::string& platform_id = "");
/// The old one stops working.
Invitation give_new_key(Writing& db, const Member& member);
Invitation invite_organiser(Writing& db);
/// For a stranger, who may have only a free name.
Invitation join(const Settings& settings, Writing& db, std::string_view name);
/// With all that the member sent.
void remove_member(Writing& db, const Member& member);
/// Those that play the board.
void seat_house_bots(Writing& db, const Variant& variant);

bool is_organisers_key(const Reading& db, std::string_view key);
std::optional<Member> member_with_key(const Reading& db, std::string_view key);
/// Whatever its case and spacing.
std::optional<Member> member_named(const Reading& db, const std::string& name);
std::optional<Member> member_numbered(const Reading& db, Id id);
/// By name, without the house bots.
std::vector<Member> all_members(const Reading& db);

/// What a member may do only so many times an hour.
struct Quota {
    static Quota of_uploads(const Limits& limits);
    static Quota of_challenges(const Limits& limits);

    std::int64_t left(const Reading& db, Id member) const;
    void require(const Reading& db, Id member) const;
    void spend(Writing& db, Id member) const;

    std::string_view kind;
    int per_hour = 0;
    Phrase refusal;
};

}  // namespace arbitro::arena
