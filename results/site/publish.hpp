#pragma once

#include "results/ledger.hpp"

namespace arbitro {

inline constexpr std::string_view site_folder_name = "site";

/// Writes DIR/site/. Files that the organiser has put there, outside data/, are left alone.
void publish_site(const Ledger& ledger);

/// Whether a site has been published in a tournament's folder.
bool has_site(const Path& folder);

}  // namespace arbitro
