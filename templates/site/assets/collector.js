// A site with a `collect_url` gets another module in place of this one, which sends through beacons.js.
export const count = () => false;
