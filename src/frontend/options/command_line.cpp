// Reads the command line, and the file that --config names, against the list of options.
#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <map>
#include <sstream>

#include "frontend/input_files.hpp"
#include "frontend/options/option_list.hpp"
#include "host/process/process.hpp"
#include "xtal/error.hpp"
#include "xtal/text.hpp"

namespace xtal::frontend {

namespace {

void declare(CLI::App& command, Option& option) {
  if (option.kind == Option::Kind::flag) {
    const auto set = [&option](std::int64_t count) {
      option.given = {count > 0 ? "true" : "false"};
    };
    command.add_flag_function(option.name, set, option.help)->group(option.group);
    return;
  }
  const auto keep = [&option](const CLI::results_t& texts) {
    option.given = texts;
    return true;
  };
  CLI::Option* declared = command.add_option(option.name, keep, option.help);
  declared->type_name(option.type)->group(option.group);
  if (option.kind == Option::Kind::values) declared->take_all();
}

std::vector<CLI::ConfigItem> items_in(const Options::Path& file) {
  std::error_code fault;
  if (std::filesystem::file_size(file, fault) == 0) return {};
  const std::vector<std::uint8_t> bytes = read_input_file(file, 4 << 20);
  std::string text(bytes.begin(), bytes.end());
  if (text.find('\0') != std::string::npos)
    throw Error(file.string() + ": this is not UTF-8 text; save it as that");
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  std::ranges::replace(text, '\r', '\n');
  // CLI11 misses a comment that follows a heading or stands in a list, and a list whose first line
  // has no value.
  std::istringstream lines(text);
  std::stringstream bare;
  for (std::string line; std::getline(lines, line);) {
    line = CLI::detail::trim_copy(line.substr(0, line.find('#')));
    if (!line.empty()) bare << line << (line.ends_with('[') ? "" : "\n");
  }
  return CLI::ConfigTOML().from_config(bare);
}

/// The command line overrides the file, or adds to it where an option can be repeated.
void read_config(const Options::Path& file, OptionList& list) {
  std::map<Option*, std::vector<std::string>> from_file;
  for (CLI::ConfigItem& item : items_in(file)) {
    if (item.name == "++" || item.name == "--") continue;  // Headings only help the reader
    const auto refusal = [&](std::string_view cause) {
      return Error(fmt::format("{}: {} {}", file.string(), item.name, cause));
    };
    std::string key = lower_case(item.name);
    std::ranges::replace(key, '_', '-');
    Option* option = list.find(key == "program" ? "PROGRAM" : "--" + key);
    if (option == nullptr || key == "config")
      throw Error(fmt::format("{}: unknown key '{}'", file.string(), item.name));

    std::vector<std::string>& texts = from_file[option];
    for (const std::string& text : item.inputs) {
      if (text.starts_with('"') || text.starts_with('\''))
        throw refusal("has a quote that is not closed before the line or a # ends it");
      if (!text.empty() || option->kind != Option::Kind::values) texts.push_back(text);
    }
    if (option->kind != Option::Kind::values && texts.size() != 1)
      throw refusal("takes one value; put one that has spaces or commas in quotes");
    if (option->kind != Option::Kind::flag) continue;
    try {
      texts = {CLI::detail::to_flag_value(texts[0]) > 0 ? "true" : "false"};
    } catch (const std::exception&) {
      throw refusal("must be true or false");
    }
  }
  for (auto& [option, texts] : from_file) {
    if (option->given.empty()) option->file = file.string();
    if (option->kind == Option::Kind::values || option->given.empty())
      option->given.insert(option->given.begin(), texts.begin(), texts.end());
  }
}

[[noreturn]] void refuse_word(const std::string& word, OptionList& list) {
  if (list.find(lower_case("-" + word)) != nullptr)
    throw Error(fmt::format("unknown option '{0}'; it is written with two dashes, as -{0}", word));
  throw Error(fmt::format("{} '{}'; the program's own arguments go after --",
                          word.starts_with('-') ? "unknown option" : "unexpected argument", word));
}

/// False if the words only ask a question, which has then been answered.
bool read_words(std::vector<std::string> words, OptionList& list) {
  // As a short option, -h would also be found at the head of every word that begins so.
  std::ranges::replace(words, "-h", "--help");
  std::ranges::reverse(words);

  CLI::App app("A cycle-level PC/XT emulator", "xtal");
  app.ignore_case()->allow_extras()->option_defaults()->ignore_case();
  app.allow_windows_style_options(false);  // A path may begin with a slash there too
  app.get_formatter()->column_width(44);
  app.set_help_flag("--help", "Print this help");
  app.set_version_flag("--version", "xtal " XTAL_VERSION);
  CLI::App& run = *app.add_subcommand("run", "Run a DOS program");
  // CLI11 compares each new option with all the others, which would be a tenth of a short run.
  const std::string line = lower_case(CLI::detail::join(words, " "));
  const auto mentions = [&](std::string_view name) { return line.find(name) != std::string::npos; };
  for (Option& option : list.all()) {
    if (option.name == "PROGRAM" || mentions(option.name) || mentions("--help"))
      declare(run, option);
  }
  run.footer(
      "Words after -- go to the program. Times are emulated seconds from its first instruction.\n"
      "The exit status is the program's; 0 at --seconds; 124 at --timeout; 125 for an error.");
  try {
    app.parse(words);
  } catch (const CLI::CallForVersion&) {
    print(app.version() + '\n');
    return false;
  } catch (const CLI::CallForHelp&) {
    print(run.help("xtal"));
    return false;
  } catch (const CLI::ParseError& fault) {
    throw Error(fault.what());
  }

  const std::vector<std::string> extras = app.remaining(true);
  if (!run.parsed())
    throw Error((extras.empty() ? "no command" : "unknown command '" + extras[0] + "'") +
                "; the usage is: xtal run PROGRAM [OPTIONS] [-- ARGUMENTS], or xtal --help");
  if (!extras.empty()) refuse_word(extras[0], list);
  return true;
}

}  // namespace

std::optional<Options> parse_options(std::span<const std::string> words) {
  Options options;
  OptionList list;
  add_program_options(list, options);
  const Option& config = list.input(
      "--config", "F.toml", "Read options from this file, by their long names", options.config);
  add_machine_options(list, options);
  add_picture_options(list, options);
  add_run_options(list, options);
  add_input_options(list, options);
  add_disk_options(list, options);
  add_output_options(list, options);
  add_inspection_options(list, options);

  const auto dashes = std::find(words.begin(), words.end(), std::string_view("--"));
  if (!read_words({words.begin(), dashes}, list)) return std::nullopt;
  if (!config.given.empty() && !config.given[0].empty() && !config.given[0].starts_with("--")) {
    config.take(config.given[0]);
    read_config(options.config, list);
  }
  for (Option& option : list.all())
    if (option.kind == Option::Kind::flag) std::erase(option.given, "false");
  list.take_all();

  if (options.program.empty() && options.bios.empty() && options.hardware.dos) {
    options.program = "showpiece";
    options.demo = demo_named("showpiece");
  }
  if (dashes != words.end())
    options.arguments = CLI::detail::join(std::vector<std::string>(dashes + 1, words.end()), " ");
  return options;
}

}  // namespace xtal::frontend
