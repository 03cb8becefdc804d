// The parts of the page. Each draws from the session and asks it for changes; none computes a result.
#pragma once

#include "app/state/session.hpp"

namespace agogic::app {

/// The whole window.
void draw_page(Session& session);

void draw_welcome(Session& session);
void draw_sidebar(Session& session);
void draw_status_bar(Session& session);
void draw_lesson(Session& session);
void start_lesson(Session& session, int lesson);
/// A button for each lesson.
void lesson_buttons(Session& session);

void draw_overview(Session& session);
void draw_beats(Session& session);
void draw_alignment(Session& session);
void draw_clusters(Session& session);
void draw_models(Session& session);
void draw_check(Session& session);
void draw_export(Session& session);
void draw_messages(Session& session);

/// The newest messages that need the user, above whatever view is open.
void draw_banner(Session& session);
std::size_t message_count(const Session& session);

/// Shows the view and takes the settings that a link names. Either may be empty.
void apply_link(Session& session, const std::string& view, const std::string& settings);
void copy_link(const Session& session, View view);

}  // namespace agogic::app
