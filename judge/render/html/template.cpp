#include "render/html/template.hpp"

#include <kainjow/mustache.hpp>
#include <nlohmann/json.hpp>
#include <sstream>
#include <stdexcept>

#include "base/text.hpp"

namespace judge {
namespace {

namespace mustache = kainjow::mustache;

// Left to the library, a partial would be parsed again at each use, and looked up in the view.
std::string with_partials(std::string_view source, const Partials& partials) {
  return replace_braced(source, 2, [&](std::string_view tag) -> std::optional<std::string> {
    if (!tag.starts_with('>')) return std::nullopt;
    const auto found = partials.find(trim(tag.substr(1)));
    if (found == partials.end()) throw std::logic_error("unknown partial " + std::string(tag));
    std::string_view partial = found->second;
    if (partial.ends_with('\n')) partial.remove_suffix(1);
    return with_partials(partial, partials);
  });
}

// The library's set() and push_back() copy whole subtrees, so these are moved into place.
mustache::data mustache_data(const Json& view) {
  if (view.is_object()) {
    mustache::data object;
    for (const auto& [name, value] : view.get_ref<const Json::object_t&>()) {
      object[name] = mustache_data(value);
    }
    return object;
  }
  if (view.is_array()) {
    mustache::data list(mustache::data::type::list);
    auto& items = const_cast<mustache::list&>(list.list_value());
    items.reserve(view.size());
    for (const Json& item : view) items.push_back(mustache_data(item));
    return list;
  }
  if (view.is_number()) return {view.dump()};
  if (!view.is_string()) return {view.is_boolean() && view.get<bool>()};
  const auto& text = view.get_ref<const std::string&>();
  return text.empty() ? mustache::data(false) : mustache::data(text);
}

class StrictContext : public mustache::context<std::string> {
 public:
  using context::context;

  const mustache::data* get(const std::string& name) const override {
    const mustache::data* value = context::get(name);
    if (value == nullptr) throw std::logic_error("a template's view has no " + name);
    return value;
  }

  // The library would take a string of the view for the partial's source.
  const mustache::data* get_partial(const std::string& name) const override {
    throw std::logic_error("unknown partial " + name);
  }
};

}  // namespace

// The library escapes & < > " and ', and lets control codes and invalid bytes through.
std::string html_escaped(std::string_view text) { return mustache::html_escape(printable(text)); }

// Its render() is not const, but writes to it only for lambdas and partials, and it meets neither.
struct HtmlTemplate::Parsed : mustache::mustache {
  using basic_mustache::basic_mustache;
};

HtmlTemplate::HtmlTemplate(std::string_view source, const Partials& partials)
    : parsed_(std::make_unique<Parsed>(with_partials(source, partials))) {
  if (!parsed_->is_valid()) throw std::logic_error("bad template: " + parsed_->error_message());
  parsed_->set_custom_escape(html_escaped);
}

HtmlTemplate::~HtmlTemplate() = default;

std::string HtmlTemplate::render(const Json& view) const {
  const mustache::data data = mustache_data(view);
  StrictContext context(&data);
  std::ostringstream page;
  parsed_->render(context, page);
  return std::move(page).str();
}

}  // namespace judge
