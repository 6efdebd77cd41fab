// One layer of the board, at the zooms that are kept of it. Where the present zoom is not yet painted, another
// is stretched in its place.

class Layer {
  // `paint` is what `Sheets` takes. Of the pictures, `present` is at the camera's zoom, `whole` at the one that
  // shows all, and `earlier` was the last to fill the canvas.
  constructor(part, paint) {
    Object.assign(this, { part, paint, present: null, earlier: null, whole: null });
  }

  // Sets some of the three pictures, and discards those that are no longer any.
  keep(pictures) {
    const before = this.pictures;
    Object.assign(this, pictures);
    for (const picture of before) if (!this.pictures.includes(picture)) picture.discard();
  }

  clear() {
    this.keep({ present: null, earlier: null, whole: null });
  }

  // The pictures, from the best one down.
  get pictures() {
    return [...new Set([this.present, this.earlier, this.whole])].filter(Boolean);
  }

  // Takes rectangles of rooms.
  outdate(rectangles) {
    for (const picture of this.pictures) rectangles.forEach((rooms) => picture.outdate(rooms));
  }

  // The chores for what a camera sees.
  choresInSight(camera) {
    const pictureAt = (size) => this.pictures.find((known) => String(known.size) === String(size)) ?? new Sheets(this.part, this.paint, size);
    this.keep({ whole: pictureAt(camera.sizeAt(1)) });
    this.keep({ present: pictureAt(camera.size) });
    if (this.present !== this.whole) this.present.keepOnly(camera.areaInSight(2 * this.present.side));
    return this.present.choresIn(camera.areaInSight());
  }

  // The chores for what may soon come into sight: the sheets around the canvas, and then the whole part.
  choresAhead(camera) {
    const chores = this.present.choresIn(camera.areaInSight(this.present.side));
    return chores.length ? chores : this.whole.choresIn(this.whole.area);
  }

  draw(context, camera, area) {
    context.save();
    for (const picture of this.pictures) {
      const gaps = picture.draw(context, camera, area);
      if (!gaps) break;
      context.clip(gaps);
    }
    context.restore();
  }
}
