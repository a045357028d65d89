/** The names of the tables that a reader would have to scroll sideways. */
export function cutOffTables(page) {
  return page
    .locator(".table-scroll")
    .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.ariaLabel));
}
