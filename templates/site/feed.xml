{% from "trailer.html" import summary %}
<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:media="http://search.yahoo.com/mrss/" xml:lang="{{ language }}">
<id>{{ id }}</id>
<title>{{ name }}</title>
<subtitle>{{ t("description") }}</subtitle>
<updated>{{ updated }}</updated>
<author><name>{{ name }}</name></author>
<link rel="self" type="application/atom+xml" href="{{ url or root }}{{ key }}"/>
<link rel="alternate" type="text/html" href="{{ url or root }}{{ language }}/index.html"/>
{% for entry in entries %}
{% set card, trailer = games[entry.listing.game], entry.listing.trailer %}
<entry>
<id>{{ entry.id }}</id>
<title>{{ card.title }}{% if entry.listing.number is number %} {{ t("number", number=entry.listing.number) }}{% endif %} · {{ t.date(entry.listing.date) }}</title>
<updated>{{ entry.updated }}</updated>
<link rel="alternate" type="text/html" href="{{ url or root }}{{ entry.key }}"/>
<category term="{{ card.id }}" label="{{ card.title }}"/>
{% set line = summary(trailer, "%s (%s)" % (card.tagline, t(entry.listing.difficulty)), t) %}
<summary>{{ line }}</summary>
{% if url and trailer.picture %}
<link rel="enclosure" type="image/png" href="{{ url }}{{ trailer.picture }}"/>
<media:thumbnail url="{{ url }}{{ trailer.picture }}"/>
<content type="html">{% filter forceescape %}<p>{{ line }}</p><p><a href="{{ url }}{{ entry.key }}"><img src="{{ url }}{{ trailer.picture }}" alt="{{ card.title }}: {{ t('board') }}"></a></p>{% endfilter %}</content>
{% endif %}
</entry>
{% endfor %}
</feed>
