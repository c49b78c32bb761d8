// A page in all the site's languages puts the visitor's own first: that of the address, or else the browser's.
const greetings = [...document.querySelectorAll(".greetings > [lang]")];
const spoken = navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]]);
const wanted = [...location.pathname.split("/").reverse(), ...spoken].map((code) => code.toLowerCase());
const own = wanted.map((code) => greetings.find(({ lang }) => lang.toLowerCase() === code)).find(Boolean);

if (own) {
  own.parentElement.prepend(own);
  document.documentElement.lang = own.lang;
  document.title = own.querySelector("h1")?.textContent ?? own.dataset.name;
  for (const name of document.querySelectorAll(".brand span, #name")) name.textContent = own.dataset.name;
}
