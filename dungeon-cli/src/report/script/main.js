// Shows what the address names, and follows the page's own links.

function showAddress() {
  forgetAddress();
  const address = readAddress();
  // A report on one level has nothing to add in its overview.
  const isAlone = entries.length === 1 && entries[0].stages.length === 0 && report.general.length === 0 && !report.changes;
  const entry = address.entry ?? (isAlone && !location.hash ? entries[0] : undefined);
  const isNew = entry ? $("level").hidden || entry !== view.entry : $("overview").hidden;
  $("overview").hidden = Boolean(entry);
  $("level").hidden = !entry;
  document.title = `${entry ? entryTitle(entry) : $("tally").textContent} – ${$("folder").textContent}`;
  offerNextFailure(entry);
  if (entry) showLevel({ ...address, entry });
  else pause();
  const asked = entryTitle({ name: address.level, difficulty: address.difficulty });
  showText($("unknown"), address.level !== undefined && !entry ? `This report has no level “${asked}”.` : "");
  if (isNew) $(entry ? "name" : "overview").focus({ preventScroll: true });
  return isNew;
}

function visit(address) {
  writeAddress();
  if (address !== location.hash) history.pushState(null, "", address);
  if (showAddress()) scrollTo(0, 0);
}

function onClick(event) {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const showsOnMap = Boolean(link.closest("#side"));
  visit(link.getAttribute("href"));
  const { top, bottom } = $("map").getBoundingClientRect();
  if (showsOnMap && (top < $("status").getBoundingClientRect().bottom || bottom > innerHeight)) $("board").scrollIntoView();
}

function start() {
  $("filter").oninput = $("verdict").onchange = () => listLevels();
  $("show-all").onclick = () => listLevels(Infinity);
  $("part").onchange = () => visit(addressOf(view.entry, { ...view.choice, part: $("part").selectedIndex + 1 }));
  document.addEventListener("click", onClick);
  addEventListener("hashchange", showAddress);
  listenToLevel();
  buildOverview();
  showAddress();
}

// The art is measured when a level is opened, so all images come first.
Promise.all(images.map((image) => new Promise((done) => Object.assign(image, { onload: done, onerror: done })))).then(start);
