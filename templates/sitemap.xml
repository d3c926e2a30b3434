<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
{% for addresses in pages %}{% for own_address in addresses.values %}<url>
  <loc>{{ own_address }}</loc>
{% for code, address in addresses.items %}  <xhtml:link rel="alternate" hreflang="{{ code }}" href="{{ address }}"/>
{% endfor %}</url>
{% endfor %}{% endfor %}</urlset>
