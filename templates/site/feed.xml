<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ language }}">
<id>{{ id }}</id>
<title>{{ name }}</title>
<subtitle>{{ t("description") }}</subtitle>
<updated>{{ updated }}</updated>
<author><name>{{ name }}</name></author>
<link rel="self" type="application/atom+xml" href="{{ url or root }}{{ key }}"/>
<link rel="alternate" type="text/html" href="{{ url or root }}{{ language }}/index.html"/>
{% for entry in entries %}
{% set card = games[entry.listing.game] %}
<entry>
<id>{{ entry.id }}</id>
<title>{{ card.title }}{% if entry.listing.number is number %} {{ t("number", number=entry.listing.number) }}{% endif %} · {{ t.date(entry.listing.date) }}</title>
<updated>{{ entry.updated }}</updated>
<link rel="alternate" type="text/html" href="{{ url or root }}{{ entry.key }}"/>
<category term="{{ card.id }}" label="{{ card.title }}"/>
<summary>{{ card.tagline }} ({{ t(entry.listing.difficulty) }})</summary>
</entry>
{% endfor %}
</feed>
