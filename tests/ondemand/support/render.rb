# Prints the widget as JSON, for each locale named: by Ruby's own ERB, and by Rails as the dashboard has it.
#   ruby render.rb VIEWS LOCALE...
require "logger"
require "uri"
require "action_view"
require "erb"
require "json"

views, *locales = ARGV
I18n.enforce_available_locales = false
template = ERB.new(File.read("#{views}/widgets/_usage.html.erb", encoding: "UTF-8"))
rails = ActionView::Base.with_empty_template_cache.with_view_paths([views])

rendered = locales.to_h do |locale|
  I18n.locale = locale
  [locale, { erb: template.result, rails: rails.render(partial: "widgets/usage") }]
end
puts JSON.generate(rendered)
